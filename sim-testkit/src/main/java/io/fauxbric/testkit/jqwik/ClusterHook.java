package io.fauxbric.testkit.jqwik;

import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.ParameterResolutionContext;
import net.jqwik.api.lifecycle.ResolveParameterHook;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/** Does what {@link FreshCluster} says. */
final class ClusterHook implements ResolveParameterHook, AroundTryHook {
    /** These stand for the parameters until the try begins, which is when its plan is known. jqwik checks their types. */
    private static final TestCluster CLUSTER =
            ClusterPlan.parse("nodes: {fresh: {adapters: []}}").start();

    private static final TestNode NODE = CLUSTER.node();

    @Override
    public Optional<ParameterSupplier> resolve(ParameterResolutionContext parameter, LifecycleContext context) {
        return Stream.of(CLUSTER, NODE)
                .filter(standIn -> standIn.getClass() == parameter.parameter().getType())
                .filter(_ -> context.optionalElement()
                        .equals(Optional.of(parameter.parameter().getDeclaringExecutable())))
                .findFirst()
                .map(standIn -> _ -> standIn);
    }

    @Override
    public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> parameters) {
        if (!parameters.contains(CLUSTER) && !parameters.contains(NODE)) {
            return attempt.execute(parameters);
        }
        try (TestCluster cluster = plan(context, parameters).start()) {
            TryExecutionResult result = attempt.execute(parameters.stream()
                    .map(each -> CLUSTER.equals(each) ? cluster : NODE.equals(each) ? cluster.node() : each)
                    .collect(Collectors.toCollection(ArrayList::new)));
            if (result.isSatisfied()) {
                return result;
            }
            Throwable failure = result.throwable().orElseGet(() -> new AssertionError("the property does not hold"));
            cluster.explain(failure, "give the property the seed that jqwik reports, as in @Property(seed = \"...\")");
            return result.isFalsified() ? TryExecutionResult.falsified(failure) : result;
        } catch (AssertionError neverFired) {
            return TryExecutionResult.falsified(neverFired);
        }
    }

    private static ClusterPlan plan(TryLifecycleContext context, List<Object> parameters) {
        FreshCluster annotation = context.findAnnotation(FreshCluster.class)
                .orElseGet(() ->
                        context.findAnnotationsInContainer(FreshCluster.class).getFirst());
        return parameters.stream()
                .filter(ClusterPlan.class::isInstance)
                .map(ClusterPlan.class::cast)
                .findFirst()
                .orElseGet(() -> ClusterPlan.of(annotation.value()))
                .withEvents(annotation.events());
    }
}
