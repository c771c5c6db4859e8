package io.fauxbric.verbs;

/** An {@link Address} made ready for datagrams. */
public interface AddressHandle extends AutoCloseable {
    @Override
    void close();
}
