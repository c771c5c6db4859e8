package io.fauxbric.core;

import io.fauxbric.core.base.Gid;

/** A port's wish to be in a multicast group. The keys become the group's if it is the first. */
public record Join(AdapterPort port, Gid group, boolean sendOnly, int qkey, int pkey) {}
