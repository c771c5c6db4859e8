package io.fauxbric.verbs;

import java.util.Arrays;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;

/** Some of a queue pair's attributes: {@code struct ibv_qp_attr} with its mask. Immutable. */
@SuppressWarnings("EnumOrdinal") // The transport reads these for every message.
public final class QpAttributes {
    private static final QpAttribute[] ALL = QpAttribute.values();

    public static final QpAttributes NONE = new QpAttributes(0, new int[ALL.length], Address.NONE, Address.NONE);

    private final int mask;
    private final int[] values;
    private final Address address;
    private final Address alternate;

    private QpAttributes(int mask, int[] values, Address address, Address alternate) {
        this.mask = mask;
        this.values = values;
        this.address = address;
        this.alternate = alternate;
    }

    /** Every attribute, as a query gives them. */
    public static QpAttributes all(ToIntFunction<QpAttribute> value, Address address, Address alternate) {
        int mask = QpAttribute.ADDRESS_BIT;
        int[] values = new int[ALL.length];
        for (QpAttribute attribute : ALL) {
            mask |= attribute.bit();
            values[attribute.ordinal()] = value.applyAsInt(attribute);
        }
        return new QpAttributes(mask, values, address, alternate);
    }

    public static QpAttributes to(QpState state) {
        return NONE.with(QpAttribute.STATE, state.code());
    }

    /** From reset to init, for RC and UC. */
    public static QpAttributes init(int port, Set<Access> access) {
        return to(QpState.INIT)
                .with(QpAttribute.PORT, port)
                .with(QpAttribute.PKEY_INDEX, 0)
                .with(QpAttribute.ACCESS_FLAGS, Access.flags(access));
    }

    /** From reset to init, for UD. */
    public static QpAttributes initDatagram(int port, int qkey) {
        return to(QpState.INIT)
                .with(QpAttribute.PORT, port)
                .with(QpAttribute.PKEY_INDEX, 0)
                .with(QpAttribute.QKEY, qkey);
    }

    /** From init to ready-to-receive, with usual values. UD takes no peer, and ignores it. */
    public static QpAttributes readyToReceive(QpType type, Address peer, int peerQp) {
        QpAttributes connected = to(QpState.RTR)
                .withAddress(peer)
                .with(QpAttribute.DEST_QP, peerQp)
                .with(QpAttribute.PATH_MTU, QpAttribute.mtuCode(1024))
                .with(QpAttribute.RQ_PSN, 0);
        return switch (type) {
            case UD -> to(QpState.RTR);
            case UC -> connected;
            case RC -> connected.with(QpAttribute.MAX_DEST_RD_ATOMIC, 1).with(QpAttribute.MIN_RNR_TIMER, 12);
        };
    }

    /** From ready-to-receive to ready-to-send, with usual values. */
    public static QpAttributes readyToSend(QpType type) {
        QpAttributes any = to(QpState.RTS).with(QpAttribute.SQ_PSN, 0);
        return type != QpType.RC
                ? any
                : any.with(QpAttribute.TIMEOUT, 14)
                        .with(QpAttribute.RETRY_COUNT, 7)
                        .with(QpAttribute.RNR_RETRY, 7)
                        .with(QpAttribute.MAX_RD_ATOMIC, 1);
    }

    public QpAttributes with(QpAttribute attribute, int value) {
        int[] changed = values.clone();
        changed[attribute.ordinal()] = value;
        return new QpAttributes(mask | attribute.bit(), changed, address, alternate);
    }

    public QpAttributes withAddress(Address peer) {
        return new QpAttributes(mask | QpAttribute.ADDRESS_BIT, values, peer, alternate);
    }

    /** Set the {@code ALT_} attributes with it. */
    public QpAttributes withAlternate(Address peer) {
        return new QpAttributes(mask | QpAttribute.ALT_PATH_BIT, values, address, peer);
    }

    /** These, with each attribute that {@code changes} has replaced. */
    public QpAttributes with(QpAttributes changes) {
        int[] merged = values.clone();
        for (QpAttribute attribute : ALL) {
            if (changes.has(attribute)) {
                merged[attribute.ordinal()] = changes.get(attribute);
            }
        }
        return new QpAttributes(
                mask | changes.mask,
                merged,
                changes.hasAddress() ? changes.address : address,
                changes.hasAlternate() ? changes.alternate : alternate);
    }

    /** These, with the attributes that have the given mask bits left out. */
    public QpAttributes without(int bits) {
        return new QpAttributes(mask & ~bits, values, address, alternate);
    }

    public int mask() {
        return mask;
    }

    public boolean has(QpAttribute attribute) {
        return (mask & attribute.bit()) != 0;
    }

    public boolean hasAddress() {
        return (mask & QpAttribute.ADDRESS_BIT) != 0;
    }

    public boolean hasAlternate() {
        return (mask & QpAttribute.ALT_PATH_BIT) != 0;
    }

    /** 0 for one that was never set. */
    public int get(QpAttribute attribute) {
        return values[attribute.ordinal()];
    }

    public QpState state() {
        return QpState.of(get(QpAttribute.STATE));
    }

    public Address address() {
        return address;
    }

    public Address alternate() {
        return alternate;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        Arrays.stream(ALL).filter(this::has).forEach(attribute -> text.add(attribute + "=" + get(attribute)));
        return (hasAddress() ? text.add(address.toString()) : text).toString();
    }
}
