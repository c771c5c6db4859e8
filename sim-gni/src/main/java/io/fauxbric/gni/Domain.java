package io.fauxbric.gni;

/** A communication domain. Closing it frees all that was made through it. */
public interface Domain extends AutoCloseable {
    Nic attach();

    @Override
    void close();
}
