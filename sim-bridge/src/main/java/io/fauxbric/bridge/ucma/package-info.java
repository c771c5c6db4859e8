/** {@code /dev/infiniband/rdma_cm}: the connection manager as librdmacm reaches it, after Linux's {@code ucma.c}. */
@NullMarked
package io.fauxbric.bridge.ucma;

import org.jspecify.annotations.NullMarked;
