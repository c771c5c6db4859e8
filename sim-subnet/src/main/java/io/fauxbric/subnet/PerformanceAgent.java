package io.fauxbric.subnet;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.ManagementPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.subnet.wire.ClassPortInfo;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Pm;
import java.util.List;

/** The performance management agent of every adapter and switch (IBA 16.1). */
final class PerformanceAgent {
    private PerformanceAgent() {}

    static byte[] answer(EndPort end, byte[] request) {
        try {
            byte[] response = Mad.response(request, 0);
            Mad.PERFORMANCE_DATA.setBytes(response, access(end, request));
            return response;
        } catch (Refusal refusal) {
            return Mad.response(request, refusal.status);
        }
    }

    private static byte[] access(EndPort end, byte[] request) {
        boolean extended =
                !(end.device() instanceof Adapter adapter) || adapter.model().get(Attributes.EXTENDED_COUNTERS);
        boolean set = Mad.METHOD.get(request) == Mad.SET;
        int attribute = Mad.ATTRIBUTE.get(request);
        byte[] asked = Mad.PERFORMANCE_DATA.getBytes(request);
        if (Mad.CLASS_VERSION.get(request) != 1) {
            throw new Refusal(Mad.BAD_VERSION);
        } else if (attribute == Mad.CLASS_PORT_INFO && !set) {
            return ClassPortInfo.of(
                    1,
                    Pm.HAS_TRANSMIT_WAIT
                            | (extended ? Pm.HAS_EXTENDED_WIDTH : 0)
                            | (end instanceof ManagementPort ? Pm.HAS_ALL_PORTS : 0));
        } else if (attribute == Pm.PORT_COUNTERS) {
            return counters(
                    end,
                    Pm.COUNTERS,
                    asked,
                    set ? Pm.COUNTER_SELECT.get(asked) | Pm.COUNTER_SELECT_2.get(asked) << 16 : 0);
        } else if (attribute == Pm.PORT_COUNTERS_EXTENDED && extended) {
            return counters(end, Pm.EXTENDED_COUNTERS, asked, set ? Pm.COUNTER_SELECT.get(asked) : 0);
        }
        throw new Refusal(Mad.BAD_ATTRIBUTE);
    }

    private static byte[] counters(EndPort end, List<Pm.Slot> slots, byte[] asked, int cleared) {
        int number = Pm.PORT_SELECT.get(asked);
        List<? extends Port> ports = number == Pm.ALL_PORTS && end instanceof ManagementPort
                ? end.device().ports()
                : List.of(Ports.numbered(end, number));
        byte[] data = new byte[asked.length];
        Pm.PORT_SELECT.copy(asked, data);
        Pm.COUNTER_SELECT.copy(asked, data);
        for (int bit = 0; bit < slots.size(); bit++) {
            Pm.Slot slot = slots.get(bit);
            long sum = 0;
            for (Port port : ports) {
                if ((cleared >> bit & 1) != 0) {
                    port.counters().set(slot.counter(), 0);
                }
                sum += port.counters().get(slot.counter());
            }
            slot.field()
                    .set(
                            data,
                            slot.field().bits() == Long.SIZE
                                    ? sum
                                    : Math.min(sum, (1L << slot.field().bits()) - 1));
        }
        return data;
    }
}
