package io.fauxbric.testkit.jqwik;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * Gives each try of a property a fresh cluster, as a {@link TestCluster} or {@link TestNode} parameter. It starts from the
 * try's generated {@link ClusterPlan} if there is one, and else from what is named here.
 */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@AddLifecycleHook(value = ClusterHook.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public @interface FreshCluster {
    /** Built-in names, scenario files and recordings, joined. The default is {@code pair}. */
    String[] value() default {};

    /** Events, each of which must fire in every try. */
    String[] events() default {};
}
