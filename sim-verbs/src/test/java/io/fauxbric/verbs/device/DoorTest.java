package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A door that has no memory for a queue, as the bridge's when the host refuses a mapping. */
class DoorTest extends TwoSides {
    private static final class Filling implements Door {
        private final Door roomy = new InProcessDoor(new LockedMemory(() -> Long.MAX_VALUE));
        boolean full;

        @Override
        public CompletionStore completions(int capacity) {
            requireRoom();
            return roomy.completions(capacity);
        }

        @Override
        public ReceiveStore receives(int capacity, int maxSge) {
            requireRoom();
            return roomy.receives(capacity, maxSge);
        }

        private void requireRoom() {
            if (full) {
                throw Errno.ENOMEM.because("the door is full");
            }
        }

        @Override
        public LockedMemory lockedMemory() {
            return roomy.lockedMemory();
        }

        @Override
        public void asyncEvent(AsyncEvent.Type type, @Nullable Resource about, int port) {}
    }

    @Test
    void aQueueThatCouldNotBeMadeHoldsOnToNothing() {
        start();
        Filling door = new Filling();
        SimContext context = cluster.lock().call(() -> verbs.open(a.port.device(), door));
        SimPd pd = context.allocateDomain();
        SimCq cq = context.createCq(4);
        door.full = true;

        assertRefused(Errno.ENOMEM, () -> context.createCq(4));
        assertRefused(Errno.ENOMEM, () -> pd.createSrq(4, 1));
        assertRefused(Errno.ENOMEM, () -> pd.createQp(QpConfig.of(QpType.RC, cq)));

        cq.close();
        pd.close();
        context.close();
    }
}
