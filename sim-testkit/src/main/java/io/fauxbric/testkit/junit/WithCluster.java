package io.fauxbric.testkit.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh cluster, as a {@link TestCluster}, {@link TestNode} or {@code VerbsContext} parameter of the test
 * or of its {@code BeforeEach} methods. A method's annotation replaces its class's.
 */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(ClusterExtension.class)
public @interface WithCluster {
    /** Built-in names, scenario files and recordings, joined. The default is {@code pair}. */
    String[] value() default {};

    /** Events, each of which must fire. */
    String[] events() default {};

    /** At most one. The default is the system property {@code fauxbric.seed}, or else 0. */
    long[] seed() default {};
}
