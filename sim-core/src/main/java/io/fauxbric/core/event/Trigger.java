package io.fauxbric.core.event;

import java.time.Duration;

/** When an event fires. Times and counts run from the moment at which it is scheduled. */
public sealed interface Trigger {
    record Now() implements Trigger {}

    record At(Duration time) implements Trigger {}

    /** After the port or device that the action names has sent and received this many packets. */
    record AfterPackets(long count) implements Trigger {}
}
