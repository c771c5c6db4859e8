package io.fauxbric.core.base;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Java names the commonest failures of a file only by their class. This gives them words. */
public final class FileErrors {
    private FileErrors() {}

    /** The file, where the error has one, and what is wrong with it. */
    public static String describe(Throwable error) {
        return switch (error) {
            case UncheckedIOException wrapper -> describe(Objects.requireNonNull(wrapper.getCause()));
            case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
            case FileAlreadyExistsException taken -> taken.getFile() + ": a file is in the way";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            default -> Objects.requireNonNullElseGet(error.getMessage(), error::toString);
        };
    }
}
