package io.fauxbric.testkit.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code Test}: runs a test with a {@code VerbsContext} parameter on the simulated adapter, and again on a real
 * one. That is the device that the system property {@code fauxbric.device} names, or else the first whose port 1 is active.
 * Where there is none, the second run is skipped with the reason.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith({ClusterExtension.class, DeviceInvocations.class})
public @interface DeviceTest {}
