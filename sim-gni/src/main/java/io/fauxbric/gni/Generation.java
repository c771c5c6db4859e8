package io.fauxbric.gni;

/** {@code gni_nic_device_t}. */
public enum Generation {
    GEMINI,
    ARIES
}
