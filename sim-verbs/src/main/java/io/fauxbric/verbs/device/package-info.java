/** The modelled verbs device: the InfiniBand transport and Linux's rules for it. Programs reach it through a {@link io.fauxbric.verbs.device.Door}. */
@NullMarked
package io.fauxbric.verbs.device;

import org.jspecify.annotations.NullMarked;
