package io.fauxbric.bridge.net;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.abi.Struct;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Fills the arrays of C structures that go back to a program. */
final class Records {
    private Records() {}

    static byte[] join(List<MemorySegment> records) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        records.forEach(each -> all.writeBytes(each.toArray(JAVA_BYTE)));
        return all.toByteArray();
    }

    /** Leaves room for the zero that ends the text. */
    static void setText(Struct.Part field, MemorySegment struct, String text) {
        field.of(struct).fill((byte) 0);
        field.set(struct, Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), field.bytes() - 1));
    }
}
