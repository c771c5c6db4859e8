/** A simulated cluster for one test, with no test framework. The packages under this one adapt it to JUnit, jqwik, Mockito and ByteBuddy. */
@NullMarked
package io.fauxbric.testkit;

import org.jspecify.annotations.NullMarked;
