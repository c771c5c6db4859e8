package io.fauxbric.testkit.redirect;

import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static net.bytebuddy.matcher.ElementMatchers.isStatic;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static net.bytebuddy.matcher.ElementMatchers.not;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ClassInjector;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.matcher.ElementMatcher;
import org.jspecify.annotations.Nullable;

/** Rewrites the JDK's file methods, once for the JVM, so that each first asks the {@link Switchboard}. */
final class Detours {
    private static boolean installed;

    private Detours() {}

    static synchronized void install() {
        if (installed) {
            return;
        }
        Instrumentation instrumentation = ByteBuddyAgent.install();
        injectSwitchboard(instrumentation);
        Wiring.connect();
        Map<String, Rewrite> rewrites = new HashMap<>();
        for (Class<?> provider = FileSystems.getDefault().provider().getClass();
                provider != FileSystemProvider.class;
                provider = provider.getSuperclass()) {
            rewrites.put(
                    provider.getName(),
                    new Rewrite(Replacing.class, isPublic().and(not(isStatic())).and(takesArgument(0, Path.class))));
        }
        rewrites.put(Path.of("").getClass().getName(), new Rewrite(Replacing.class, named("toRealPath")));
        rewrites.put(File.class.getName(), new Rewrite(Replacing.class, namedOneOf(NodeFiles.FILE_METHODS)));
        rewrites.put(FileInputStream.class.getName(), new Rewrite(Opening.class, named("open")));
        rewrites.put(RandomAccessFile.class.getName(), new Rewrite(Opening.class, named("open")));
        new AgentBuilder.Default()
                .disableClassFormatChanges()
                .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
                .with(AgentBuilder.RedefinitionStrategy.Listener.ErrorEscalating.FAIL_FAST)
                .with(AgentBuilder.Listener.StreamWriting.toSystemError().withErrorsOnly())
                .ignore((type, _, _, _, _) -> !rewrites.containsKey(type.getName()))
                .type(_ -> true)
                .transform((builder, type, _, _, _) -> {
                    Rewrite rewrite = Objects.requireNonNull(rewrites.get(type.getName()));
                    return builder.visit(Advice.to(rewrite.advice).on(rewrite.methods));
                })
                .installOn(instrumentation);
        installed = true;
    }

    private record Rewrite(Class<?> advice, ElementMatcher<? super MethodDescription> methods) {}

    private static void injectSwitchboard(Instrumentation instrumentation) {
        String name = Detours.class.getPackageName() + ".Switchboard";
        try (ClassFileLocator locator = ClassFileLocator.ForClassLoader.of(Detours.class.getClassLoader())) {
            Map<String, byte[]> classes = new HashMap<>();
            for (String each : List.of(name, name + "$Operator")) {
                classes.put(each, locator.locate(each).resolve());
            }
            ClassInjector.UsingInstrumentation.of(
                            new File(System.getProperty("java.io.tmpdir")),
                            ClassInjector.UsingInstrumentation.Target.BOOTSTRAP,
                            instrumentation)
                    .injectRaw(classes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A class of its own, so that verifying {@link Detours} does not load the switchboard too early. */
    private static final class Wiring {
        private Wiring() {}

        static void connect() {
            // Loading a class reads files, so what every answer needs is loaded before the first is asked for.
            Redirect.files();
            Switchboard.connect((self, method, arguments) -> {
                NodeFiles files = Redirect.files();
                return files == null ? null : files.answer(self, method, arguments);
            });
        }
    }

    /** Takes the answer in place of the method's own. */
    static final class Replacing {
        private Replacing() {}

        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static Object @Nullable [] enter(
                @Advice.This Object self, @Advice.Origin("#m") String method, @Advice.AllArguments Object[] arguments)
                throws IOException {
            return Switchboard.ask(self, method, arguments);
        }

        @Advice.OnMethodExit
        @SuppressWarnings("UnusedVariable") // ByteBuddy turns the assignment into the method's result.
        static void exit(
                @Advice.Enter Object @Nullable [] answer,
                @Advice.Return(readOnly = false, typing = Assigner.Typing.DYNAMIC) Object result) {
            if (answer != null) {
                result = answer[0];
            }
        }
    }

    /** These streams need a descriptor, so they open the temporary file that the answer names, which is then deleted. */
    static final class Opening {
        private Opening() {}

        @Advice.OnMethodEnter
        static @Nullable String enter(
                @Advice.This Object self, @Advice.Argument(value = 0, readOnly = false) String name)
                throws IOException {
            Object[] answer = Switchboard.ask(self, "open", new Object[] {name});
            if (answer == null) {
                return null;
            }
            name = (String) answer[0];
            return name;
        }

        @Advice.OnMethodExit(onThrowable = IOException.class)
        static void exit(@Advice.Enter @Nullable String temporary) throws IOException {
            if (temporary != null) {
                Files.delete(Path.of(temporary));
            }
        }
    }
}
