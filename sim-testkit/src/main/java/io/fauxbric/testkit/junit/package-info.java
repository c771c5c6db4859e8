/** JUnit 5: a fresh cluster for each test, given to it as a parameter. */
@NullMarked
package io.fauxbric.testkit.junit;

import org.jspecify.annotations.NullMarked;
