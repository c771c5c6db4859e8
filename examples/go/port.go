// Package port is the code under test.
package port

import (
	"os"
	"path/filepath"
	"strings"
)

// Active says whether an adapter's first port is active. On a real machine, sysfs is "/sys".
func Active(sysfs, adapter string) (bool, error) {
	state, err := os.ReadFile(filepath.Join(sysfs, "class/infiniband", adapter, "ports/1/state"))
	return strings.HasPrefix(string(state), "4:"), err
}
