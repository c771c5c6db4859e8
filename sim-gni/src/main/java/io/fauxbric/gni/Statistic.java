package io.fauxbric.gni;

/** {@code gni_statistic_t}. */
public enum Statistic {
    SMSG_BUFF_CREDITS_STALL,
    SMSG_DLA_STALL,
    SMSG_MBOX_CREDITS_STALL,
    SMSG_REQ_STALL,
    SMSG_RETRANS_COUNT
}
