/** jqwik: a fresh cluster for each try, and arbitraries for nodes, fabrics, damage, faults and verbs traffic. */
@NullMarked
package io.fauxbric.testkit.jqwik;

import org.jspecify.annotations.NullMarked;
