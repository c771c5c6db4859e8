package io.fauxbric.checks.getinfo.driver;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Part;
import io.fauxbric.checks.getinfo.info.Query;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The messages to and from {@code getinfo_driver.c}. A block is a 32-bit length, or -1 for a null pointer, and its
 * bytes. An info is a block for each {@link Part} and then for each of {@link Field#POINTERS}. A request is a {@code
 * struct request}, the node, the service and the hints. A reply is a {@code struct reply}, the hints if the call
 * changed them, and the entries.
 */
final class Wire {
    private static final int REQUEST_BYTES = 32;
    private static final int LIST_UNTOUCHED = 1;
    private static final int LIST_SET = 2;

    /** {@code struct fi_info} up to its last attribute pointer. */
    private static final int INFO_BYTES = 112;

    private final Map<Part, List<Field>> members = new EnumMap<>(Part.class);
    private final Map<Part, Integer> sizes = new EnumMap<>(Part.class);

    Wire(int libraryVersion) {
        for (Part part : Part.ALL) {
            List<Field> known = Field.NUMBERS.stream()
                    .filter(field -> field.part() == part && field.isIn(libraryVersion))
                    .toList();
            members.put(part, known);
            sizes.put(
                    part,
                    part == Part.INFO
                            ? INFO_BYTES
                            : known.getLast().offset() + known.getLast().width());
        }
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    /** The answer to the driver's greeting: how much of each structure to send back. */
    byte[] layout() {
        byte[] layout = new byte[sizes.size() * Integer.BYTES];
        sizes.values().forEach(wrap(layout)::putInt);
        return layout;
    }

    /** With 0 threads, the driver's own makes one call. */
    byte[] request(Query query, int seconds, int threads, int rounds) {
        Info hints = query.asked();
        List<byte @Nullable []> blocks = new ArrayList<>();
        blocks.add(bytes(query.node()));
        blocks.add(bytes(query.service()));
        for (Part part : Part.ALL) {
            blocks.add(query.hints() == null || hints.nullParts().contains(part) ? null : image(hints, part));
        }
        for (Field field : Field.POINTERS) {
            blocks.add(field.kind() == Field.Kind.TEXT ? bytes(hints.text(field)) : bytes(hints.address(field)));
        }
        int length = 0;
        for (byte[] block : blocks) {
            length += Integer.BYTES + (block == null ? 0 : block.length);
        }
        byte[] request = new byte[REQUEST_BYTES + length];
        ByteBuffer out = wrap(request);
        out.putLong(query.flags())
                .putInt(query.version())
                .putInt(seconds)
                .putInt(threads)
                .putInt(rounds)
                .putInt(length);
        out.position(REQUEST_BYTES);
        for (byte[] block : blocks) {
            out.putInt(block == null ? -1 : block.length);
            if (block != null) {
                out.put(block);
            }
        }
        return request;
    }

    Answer answer(Query query, ByteBuffer in) {
        int status = in.getInt();
        int list = in.getInt();
        int sharedBlocks = in.getInt();
        boolean hintsFollow = in.getInt() != 0;
        int count = in.getInt();
        Set<Field> changed = Set.of();
        if (hintsFollow) {
            Info after = info(in);
            changed = Field.ALL.stream()
                    .filter(field -> !after.agreesWith(query.asked(), field))
                    .collect(Collectors.toSet());
        }
        List<Info> entries = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            entries.add(info(in));
        }
        // Only "no match" is promised to clear the pointer.
        boolean stray = status != 0 && (list == LIST_SET || (list == LIST_UNTOUCHED && status == -Fi.ENODATA));
        return new Answer.Returned(status, entries, stray, changed, shared(sharedBlocks));
    }

    /** A shared structure is named by its first number. */
    private Set<Field> shared(int blocks) {
        Set<Field> shared = EnumSet.noneOf(Field.class);
        for (int rest = blocks; rest != 0; rest &= rest - 1) {
            int block = Integer.numberOfTrailingZeros(rest);
            shared.add(
                    block < Part.ALL.size()
                            ? members(Part.ALL.get(block)).getFirst()
                            : Field.POINTERS.get(block - Part.ALL.size()));
        }
        return shared;
    }

    private byte[] image(Info hints, Part part) {
        byte[] bytes = new byte[Objects.requireNonNull(sizes.get(part))];
        ByteBuffer image = wrap(bytes);
        for (Field field : members(part)) {
            if (field.width() == Long.BYTES) {
                image.putLong(field.offset(), hints.get(field));
            } else {
                image.putInt(field.offset(), (int) hints.get(field));
            }
        }
        return bytes;
    }

    private Info info(ByteBuffer in) {
        Info.Builder info = Info.EMPTY.toBuilder();
        for (Part part : Part.ALL) {
            int length = in.getInt();
            if (length < 0) {
                info.setNull(part);
                continue;
            }
            for (Field field : members(part)) {
                int at = in.position() + field.offset();
                info.set(field, field.width() == Long.BYTES ? in.getLong(at) : Integer.toUnsignedLong(in.getInt(at)));
            }
            in.position(in.position() + length);
        }
        for (Field field : Field.POINTERS) {
            int length = in.getInt();
            if (length >= 0) {
                byte[] bytes = new byte[length];
                in.get(bytes);
                if (field.kind() == Field.Kind.TEXT) {
                    info.set(field, new String(bytes, StandardCharsets.ISO_8859_1));
                } else {
                    info.set(field, new Address(bytes));
                }
            }
        }
        return info.build();
    }

    private List<Field> members(Part part) {
        return Objects.requireNonNull(members.get(part));
    }

    private static byte @Nullable [] bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static byte @Nullable [] bytes(@Nullable Address address) {
        return address == null ? null : address.bytes();
    }
}
