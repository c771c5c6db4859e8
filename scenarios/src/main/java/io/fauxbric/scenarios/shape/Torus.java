package io.fauxbric.scenarios.shape;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.PortName;
import java.util.List;
import java.util.stream.IntStream;

/** Rings of switches in three dimensions. Ports 1 to 6 of every switch lead to +x, -x, +y, -y, +z and -z. */
final class Torus {
    static final int RING_PORTS = 6;

    private Torus() {}

    static void wire(Wiring wiring, List<PortName> hosts, List<Integer> size, int perSwitch) {
        if (size.isEmpty()) {
            throw new InputException("a torus needs a size, such as 4x4x4");
        }
        int plane = size.get(0) * size.get(1);
        int count = plane * size.get(2);
        if (hosts.size() > count * perSwitch) {
            throw new InputException("this torus holds " + count * perSwitch + " ports, not " + hosts.size()
                    + "; raise its size or per_switch");
        }
        List<String> switches = IntStream.range(0, count)
                .mapToObj(i -> wiring.add(
                        "x" + i % size.get(0) + "y" + i % plane / size.get(0) + "z" + i / plane,
                        RING_PORTS + perSwitch))
                .toList();
        for (int i = 0; i < count; i++) {
            wiring.attach(Wiring.run(hosts, i, perSwitch), switches.get(i), RING_PORTS + 1);
            int stride = 1;
            for (int axis = 0; axis < size.size(); axis++) {
                int ring = size.get(axis);
                if (ring > 1) {
                    int next = i / stride % ring == ring - 1 ? i - (ring - 1) * stride : i + stride;
                    wiring.cable(switches.get(i), 2 * axis + 1, switches.get(next), 2 * axis + 2);
                }
                stride *= ring;
            }
        }
    }
}
