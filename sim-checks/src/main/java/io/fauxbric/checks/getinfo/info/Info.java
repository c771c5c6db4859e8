package io.fauxbric.checks.getinfo.info;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code struct fi_info}, as hints or as one result. Immutable: {@code Info.EMPTY.with(Field.CAPS, Fi.MSG)}. */
public final class Info {
    /** What {@code fi_allocinfo} gives: every attribute structure is there, and every member is zero. */
    public static final Info EMPTY = new Builder().build();

    private final long[] numbers;
    private final @Nullable Object[] pointers;
    private final Set<Part> nullParts;

    private Info(long[] numbers, @Nullable Object[] pointers, Set<Part> nullParts) {
        this.numbers = numbers;
        this.pointers = pointers;
        this.nullParts = nullParts;
    }

    public long get(Field field) {
        return numbers[field.index()];
    }

    public @Nullable String text(Field field) {
        return (String) pointers[field.index()];
    }

    public @Nullable Address address(Field field) {
        return (Address) pointers[field.index()];
    }

    public boolean isSet(Field field) {
        return field.index() < pointers.length ? pointers[field.index()] != null : get(field) != 0;
    }

    public boolean agreesWith(Info other, Field field) {
        return field.index() < pointers.length
                ? Objects.equals(pointers[field.index()], other.pointers[field.index()])
                : get(field) == other.get(field);
    }

    /** The members that are not zero. */
    public List<Field> fields() {
        List<Field> set = new ArrayList<>();
        for (Field field : Field.ALL) {
            if (isSet(field)) {
                set.add(field);
            }
        }
        return set;
    }

    /** The attribute structures whose pointers are null. Their members read as zero. */
    public Set<Part> nullParts() {
        return nullParts;
    }

    public Info with(Field field, long value) {
        return toBuilder().set(field, value).build();
    }

    public Info with(Field field, @Nullable String value) {
        return toBuilder().set(field, value).build();
    }

    public Info with(Field field, @Nullable Address value) {
        return toBuilder().set(field, value).build();
    }

    public Info without(Field field) {
        return toBuilder().copy(field, EMPTY).build();
    }

    public Info withNull(Part part) {
        return toBuilder().setNull(part).build();
    }

    /** With a zeroed structure in place of a null one. */
    public Info withAllocated(Part part) {
        return toBuilder().allocate(part).build();
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** One member's value, by its C name where it has one. */
    public String show(Field field) {
        if (field.index() >= pointers.length) {
            return field.symbols().format(get(field));
        }
        return switch (pointers[field.index()]) {
            case null -> "NULL";
            case String text -> CText.string(text);
            case Object address -> address.toString();
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Info info
                && Arrays.equals(numbers, info.numbers)
                && Arrays.equals(pointers, info.pointers)
                && nullParts.equals(info.nullParts);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(numbers) * 31 + Arrays.hashCode(pointers);
    }

    @Override
    public String toString() {
        return Stream.concat(
                        fields().stream().map(field -> field + " = " + show(field)),
                        nullParts.stream().map(part -> part + " = NULL"))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /** Sets many members with one copy. */
    public static final class Builder {
        private final long[] numbers;
        private final @Nullable Object[] pointers;
        private Set<Part> nullParts;

        private Builder() {
            numbers = new long[Field.ALL.size()];
            pointers = new Object[Field.POINTERS.size()];
            nullParts = Set.of();
        }

        private Builder(Info start) {
            numbers = start.numbers.clone();
            pointers = start.pointers.clone();
            nullParts = start.nullParts;
        }

        public Builder set(Field field, long value) {
            require(field.index() >= pointers.length, field, "a number");
            require(field.width() == Long.BYTES || value >>> Integer.SIZE == 0, field, "more than 32 bits");
            numbers[field.index()] = value;
            return value == 0 ? this : allocate(field.part());
        }

        public Builder set(Field field, @Nullable String value) {
            require(field.kind() == Field.Kind.TEXT, field, "a text");
            return point(field, value);
        }

        public Builder set(Field field, @Nullable Address value) {
            require(field.kind() == Field.Kind.ADDRESS, field, "an address");
            return point(field, value);
        }

        public Builder copy(Field field, Info from) {
            return field.index() < pointers.length
                    ? point(field, from.pointers[field.index()])
                    : set(field, from.get(field));
        }

        public Builder setNull(Part part) {
            if (part == Part.INFO) {
                throw new IllegalArgumentException("only attributes can be null; for null hints, see Query");
            }
            Field.ALL.stream().filter(field -> field.part() == part).forEach(field -> copy(field, EMPTY));
            Set<Part> parts = EnumSet.of(part);
            parts.addAll(nullParts);
            nullParts = Collections.unmodifiableSet(parts);
            return this;
        }

        public Info build() {
            return new Info(numbers.clone(), pointers.clone(), nullParts);
        }

        private Builder point(Field field, @Nullable Object value) {
            pointers[field.index()] = value;
            return value == null ? this : allocate(field.part());
        }

        private Builder allocate(Part part) {
            if (nullParts.contains(part)) {
                Set<Part> parts = EnumSet.copyOf(nullParts);
                parts.remove(part);
                nullParts = Collections.unmodifiableSet(parts);
            }
            return this;
        }

        private static void require(boolean fits, Field field, String what) {
            if (!fits) {
                throw new IllegalArgumentException(field + " cannot hold " + what);
            }
        }
    }
}
