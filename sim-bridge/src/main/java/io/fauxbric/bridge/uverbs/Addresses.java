package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.AddressLayout;
import io.fauxbric.bridge.abi.Uverbs.CreateAh;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.device.SimAh;
import io.fauxbric.verbs.device.SimPd;
import org.jspecify.annotations.Nullable;

/** Address handles. */
final class Addresses {
    private Addresses() {}

    static void createAh(Command command) {
        Address address = Marshalling.read(AddressLayout.AH_ATTR, CreateAh.ATTR.of(command.in()));
        int handle = command.session()
                .handles
                .add(command.get(CreateAh.PD_HANDLE, SimPd.class).createAh(address), 0)
                .number;
        command.out().writeInt(handle);
        // Given 0, the provider would build an Ethernet address by itself.
        command.driverOut().writeInt(handle + 1);
    }

    /** The address handle that a send names by the number from {@link #createAh}. */
    static @Nullable AddressHandle find(Handles handles, int number) {
        Handle handle = handles.find(number - 1);
        return handle != null && handle.resource instanceof SimAh address ? address : null;
    }
}
