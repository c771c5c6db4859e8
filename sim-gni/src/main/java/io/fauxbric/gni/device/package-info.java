/** The Gemini and Aries NIC. Threads that share a cluster hold its lock around every call. */
@NullMarked
package io.fauxbric.gni.device;

import org.jspecify.annotations.NullMarked;
