package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses what two parts cannot share as soon as the second asks for it, so that the mistake keeps its line. */
final class Claims {
    private record OnNode(String node, Object what) {}

    private final String node;
    private final Map<Object, Object> owners;

    /** @param owners shared by the whole cluster */
    Claims(String node, Map<Object, Object> owners) {
        this.node = node;
        this.owners = owners;
    }

    void address(IpPrefix prefix, Object owner) {
        claim(prefix.address(), owner, "the address " + prefix.address().getHostAddress() + " is used twice");
    }

    void slot(PciAddress address, Object owner) {
        claim(new OnNode(node, address), owner, node + " has two adapters at " + address);
    }

    void interfaceName(String name, Object owner) {
        claim(new OnNode(node, name), name.equals("lo") ? null : owner, node + " has two interfaces named " + name);
    }

    private void claim(Object what, @Nullable Object owner, String refusal) {
        if (owner == null || !owners.computeIfAbsent(what, _ -> owner).equals(owner)) {
            throw new InputException(refusal);
        }
    }
}
