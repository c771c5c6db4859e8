package io.fauxbric.testkit.junit;

import io.fauxbric.core.base.InputException;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.verbs.VerbsContext;
import java.util.function.Function;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** What {@link WithCluster} does, for a {@code RegisterExtension} field whose plan is built in code. */
public final class ClusterExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(ClusterExtension.class);

    private final Function<ExtensionContext, ClusterPlan> plans;

    ClusterExtension() {
        this.plans = ClusterExtension::annotated;
    }

    private ClusterExtension(ClusterPlan plan) {
        this.plans = _ -> plan;
    }

    public static ClusterExtension of(ClusterPlan plan) {
        return new ClusterExtension(plan);
    }

    private static ClusterPlan annotated(ExtensionContext test) {
        return AnnotationSupport.findAnnotation(test.getElement(), WithCluster.class)
                .map(ClusterExtension::plan)
                .or(() -> test.getParent().map(ClusterExtension::annotated))
                .orElseGet(ClusterPlan::of);
    }

    private static ClusterPlan plan(WithCluster annotation) {
        ClusterPlan plan = ClusterPlan.of(annotation.value()).withEvents(annotation.events());
        if (annotation.seed().length > 1) {
            throw new InputException("@WithCluster takes one seed");
        }
        return annotation.seed().length == 0 ? plan : plan.withSeed(annotation.seed()[0]);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        Class<?> type = parameter.getParameter().getType();
        return type == TestCluster.class
                || type == TestNode.class
                || (type == VerbsContext.class && !DeviceInvocations.isOnRealDevice(test));
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
        if (test.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException(
                    "a cluster belongs to one test, so ask for it in the test or in a BeforeEach method");
        }
        TestCluster cluster = cluster(test);
        Class<?> type = parameter.getParameter().getType();
        if (type == TestCluster.class) {
            return cluster;
        }
        TestNode node = parameter
                .findAnnotation(OnNode.class)
                .map(on -> cluster.node(on.value()))
                .orElseGet(cluster::node);
        return type == TestNode.class ? node : node.open();
    }

    private TestCluster cluster(ExtensionContext test) {
        return test.getStore(NAMESPACE)
                .getOrComputeIfAbsent(this, _ -> plans.apply(test).start(), TestCluster.class);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        if (DeviceInvocations.isOnRealDevice(test) && test.getStore(NAMESPACE).get(this) == null) {
            return;
        }
        // A test that never asked for its cluster has not fired its events either.
        try (TestCluster cluster = cluster(test)) {
            test.getStore(NAMESPACE).remove(this);
            test.getExecutionException()
                    .ifPresent(failure -> cluster.explain(
                            failure instanceof TestAbortedException ? new AssertionError() : failure,
                            "mvn test -Dtest='" + test.getRequiredTestClass().getName() + "#"
                                    + test.getRequiredTestMethod().getName() + "' -D" + ClusterPlan.SEED_PROPERTY + "="
                                    + cluster.plan().seed()));
        }
    }
}
