package io.fauxbric.testkit.junit;

import io.fauxbric.checks.libibverbs.Libibverbs;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.VerbsContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** The two runs of a {@link DeviceTest}. */
final class DeviceInvocations implements TestTemplateInvocationContextProvider {
    private static final String DEVICE_PROPERTY = "fauxbric.device";
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(DeviceInvocations.class);

    private record Invocation(String name, List<Extension> extensions) implements TestTemplateInvocationContext {
        @Override
        public String getDisplayName(int index) {
            return name;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return extensions;
        }
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return Stream.of(
                new Invocation("simulated", List.of()), new Invocation("real device", List.of(new RealDevice())));
    }

    static boolean isOnRealDevice(ExtensionContext test) {
        return test.getStore(NAMESPACE).get(Found.class) != null;
    }

    private record Found(Libibverbs library, String name) {}

    private static final class RealDevice implements ExecutionCondition, ParameterResolver {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext test) {
            Libibverbs library = Libibverbs.load().orElse(null);
            if (library == null) {
                return ConditionEvaluationResult.disabled("no real device: libibverbs is not installed");
            }
            List<String> names = library.deviceNames();
            // A device that was asked for by name and is not there fails the test.
            Optional<String> name = Optional.ofNullable(System.getProperty(DEVICE_PROPERTY))
                    .or(() -> names.stream()
                            .filter(each -> isActive(library, each))
                            .findFirst());
            name.ifPresent(found -> test.getStore(NAMESPACE).put(Found.class, new Found(library, found)));
            return name.map(ConditionEvaluationResult::enabled)
                    .orElseGet(() -> ConditionEvaluationResult.disabled("no real device: "
                            + (names.isEmpty() ? "libibverbs lists none" : "port 1 is active on none of " + names)));
        }

        private static boolean isActive(Libibverbs library, String name) {
            try (VerbsContext context = library.open(name)) {
                return context.queryPort(1).state() == PortState.ACTIVE;
            } catch (ErrnoException cannotBeUsed) {
                return false;
            }
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
            return parameter.getParameter().getType() == VerbsContext.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
            Found found = Objects.requireNonNull(test.getStore(NAMESPACE).get(Found.class, Found.class));
            VerbsContext context = found.library.open(found.name);
            // JUnit closes what is in a test's store.
            test.getStore(NAMESPACE).put(context, context);
            return context;
        }
    }
}
