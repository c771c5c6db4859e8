package io.fauxbric.subnet.wire;

/** What an agent says of itself (IBA 13.4.8.1). */
public final class ClassPortInfo {
    private static final int BYTES = 72;
    private static final Field BASE_VERSION = new Field(0, 8);
    private static final Field CLASS_VERSION = new Field(8, 8);
    private static final Field CAPABILITY_MASK = new Field(16, 16);
    private static final Field RESPONSE_TIME = new Field(59, 5);

    private ClassPortInfo() {}

    public static byte[] of(int classVersion, int capabilities) {
        byte[] info = new byte[BYTES];
        BASE_VERSION.set(info, 1);
        CLASS_VERSION.set(info, classVersion);
        CAPABILITY_MASK.set(info, capabilities);
        RESPONSE_TIME.set(info, Sa.LIFETIME);
        return info;
    }
}
