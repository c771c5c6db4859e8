package io.fauxbric.gni;

/** {@code gni_smsg_attr_t}: where one endpoint receives short messages. */
public record Mailbox(Location start, long bytes, int credits, int longestMessage, boolean retransmits) {}
