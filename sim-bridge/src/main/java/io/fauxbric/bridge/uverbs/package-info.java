/** Linux's {@code /dev/infiniband/uverbsN}: the write and ioctl commands, decoded for the modelled device. */
@NullMarked
package io.fauxbric.bridge.uverbs;

import org.jspecify.annotations.NullMarked;
