package io.fauxbric.cli.process;

import java.lang.reflect.Proxy;

/** Linux's signals, numbered as in {@code asm-generic/signal.h}. */
enum Signal {
    HUP(1),
    INT(2),
    QUIT(3),
    USR1(10),
    PIPE(13),
    TERM(15),
    CHLD(17),
    XFSZ(25);

    private final int number;

    Signal(int number) {
        this.number = number;
    }

    int number() {
        return number;
    }

    /**
     * Runs an action on each delivery. The JDK's one API for this is in {@code jdk.unsupported}; naming it in source
     * draws a warning that cannot be suppressed.
     */
    void handle(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy =
                    Proxy.newProxyInstance(Signal.class.getClassLoader(), new Class<?>[] {handler}, (_, _, _) -> {
                        action.run();
                        return action;
                    });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name()), proxy);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot handle SIG" + this, e);
        }
    }
}
