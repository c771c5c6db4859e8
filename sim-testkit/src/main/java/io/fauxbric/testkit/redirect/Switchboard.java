package io.fauxbric.testkit.redirect;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The one class that the JDK's rewritten methods call. It is put on the boot class path, so it must use nothing but the
 * JDK, and must not be loaded before {@link Detours} has put it there.
 */
public final class Switchboard {
    /** Answers for a method of the JDK. */
    public interface Operator {
        /** Returns null to let the method run, and else its result as the one element of an array. */
        Object @Nullable [] answer(Object self, String method, Object[] arguments) throws IOException;
    }

    private static volatile Operator operator = (_, _, _) -> null;

    private Switchboard() {}

    public static void connect(Operator answering) {
        operator = answering;
    }

    public static Object @Nullable [] ask(Object self, String method, Object[] arguments) throws IOException {
        return operator.answer(self, method, arguments);
    }
}
