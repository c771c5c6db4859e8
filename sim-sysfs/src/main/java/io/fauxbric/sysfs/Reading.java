package io.fauxbric.sysfs;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values in one directory of a capture. A file that is absent, empty or failing has none. */
record Reading(Folder folder) {
    /** Shorter names first, so that {@code mlx5_2} comes before {@code mlx5_10}. */
    static final Comparator<String> NATURAL =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    String name() {
        return folder.name();
    }

    Optional<Reading> dir(String relative) {
        return folder.find(relative).map(Reading::new);
    }

    /** The names in a directory; none if it is absent. */
    List<String> names(String relative) {
        return dir(relative).stream()
                .flatMap(dir -> dir.folder.get().keySet().stream())
                .sorted(NATURAL)
                .toList();
    }

    /** The directories in a directory, through links. */
    List<Reading> dirs(String relative) {
        return names(relative).stream()
                .flatMap(name -> dir(relative + "/" + name).stream())
                .toList();
    }

    /** The numbers N of the entries named PREFIX and N, in order. */
    List<Integer> numbered(String relative, String prefix) {
        Pattern format = Pattern.compile(prefix + "(0|[1-9]\\d{0,4})");
        return names(relative).stream()
                .map(format::matcher)
                .filter(Matcher::matches)
                .map(name -> Integer.valueOf(name.group(1)))
                .toList();
    }

    Optional<String> text(String file) {
        try {
            return Optional.of(TreePaths.read(folder.root().entry(), folder.path() + "/" + file)
                            .strip())
                    .filter(text -> !text.isEmpty());
        } catch (ErrnoException e) {
            return Optional.empty();
        }
    }

    /** A file's value. Text that the parser refuses is an error that names the file. */
    <T> Optional<T> value(String file, Function<String, T> parser) {
        try {
            return text(file).map(parser);
        } catch (InputException e) {
            throw e.at(folder.path() + "/" + file);
        } catch (IllegalArgumentException e) {
            throw new InputException(folder.path() + "/" + file + ": this is not what the kernel writes there");
        }
    }

    /** A decimal or {@code 0x} number, or the code in front of a name, as in {@code 4: ACTIVE}. */
    Optional<Integer> number(String file) {
        return value(file, text -> Integer.decode(text.split(":", 2)[0]));
    }

    /** A GUID or a MAC address. */
    Optional<Long> identifier(String file) {
        return value(file, text -> HexFormat.fromHexDigitsToLong(text.replace(":", "")));
    }

    Optional<Gid> gid(String file) {
        return value(file, text -> {
            byte[] bytes = HexFormat.of().parseHex(text.replace(":", ""));
            if (bytes.length != Gid.BYTES) {
                throw new InputException("a GID has eight groups of four digits");
            }
            return Gid.of(bytes);
        });
    }

    /** The first group of a pattern's first match in a file. */
    Optional<String> match(String file, String pattern) {
        return text(file)
                .map(Pattern.compile(pattern)::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1));
    }
}
