/** The RDMA connection manager, after Linux's {@code cma.c}, {@code cm.c} and {@code iwcm.c}. Callers hold the cluster's lock. */
@NullMarked
package io.fauxbric.verbs.cm;

import org.jspecify.annotations.NullMarked;
