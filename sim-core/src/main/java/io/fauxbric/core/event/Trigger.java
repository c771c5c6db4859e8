package io.fauxbric.core.event;

import io.fauxbric.core.trace.Verb;
import java.util.Optional;

/** When an event fires. Times and counts run from the moment at which it is scheduled. */
public sealed interface Trigger {
    record Now() implements Trigger {}

    record At(Range nanos) implements Trigger {}

    /** After the port or device that the action names has sent and received this many packets. */
    record AfterPackets(Range count) implements Trigger {}

    /** After the adapters that the action names have been called this many times, in one way or in any. */
    record AfterCalls(Range count, Optional<Verb> verb) implements Trigger {}
}
