package port

import (
	"os/exec"
	"testing"
)

func sysfsAfter(t *testing.T, event string) string {
	root := t.TempDir()
	if out, err := exec.Command("fauxbric", "sysfs", "-s", "pair", "--event", event, "-o", root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return root + "/sys"
}

func TestActive(t *testing.T) {
	for event, want := range map[string]bool{"link down node1/mlx5_0/1": false, "link down node2/mlx5_0/1": true} {
		if got, err := Active(sysfsAfter(t, event), "mlx5_0"); err != nil || got != want {
			t.Errorf("after %q: active = %v, %v", event, got, err)
		}
	}
}
