package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ALIGNMENT_ERROR;
import static io.fauxbric.gni.ReturnCode.ILLEGAL_OP;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;

import io.fauxbric.core.memory.Dma;
import io.fauxbric.core.memory.Span;
import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One transfer of a post, checked and ready to land. */
final class Piece {
    private static final int GET_ALIGNMENT = 4;
    private static final long MOST_BYTES = (1L << 32) - 1;

    /** The CPU stores an FMA put's bytes during the call. A longer one is read when it lands, to spare the memory. */
    private static final int MOST_STORED_BYTES = 1 << 20;

    private final SimNic nic;
    private final Post post;
    private final Transfer transfer;
    private final Path path;
    private final long bytes;
    private final @Nullable Region localRegion;
    private final Span local;
    private final byte @Nullable [] stored;

    Piece(SimNic nic, Post post, Transfer transfer) {
        if (!(transfer.endpoint() instanceof SimEndpoint endpoint) || endpoint.nic != nic) {
            throw INVALID_PARAM.because("the endpoint is not this domain's");
        }
        Post.Type type = post.type();
        this.nic = nic;
        this.post = post;
        this.transfer = transfer;
        this.path = endpoint.path();
        this.bytes = type == Post.Type.CQWRITE
                ? 0
                : type == Post.Type.AMO ? transfer.atomic().bytes() : transfer.bytes();
        INVALID_PARAM.unless(bytes >= 0 && bytes <= MOST_BYTES, "a post moves less than 4 GiB");
        boolean receives =
                type.isGet() || (type == Post.Type.AMO && transfer.atomic().fetches());
        checkShape(type, receives);
        if (type.isBte() || receives) {
            localRegion = nic.share
                    .find(transfer.local().handle())
                    .orElseThrow(() -> INVALID_PARAM.because("the local handle is not registered"));
            local = localRegion
                    .span(transfer.local(), bytes)
                    .orElseThrow(() -> INVALID_PARAM.because("the local range is outside its region"));
            PERMISSION_ERROR.unless(!receives || !localRegion.readOnly, "the local region is read-only");
            stored = null;
        } else {
            localRegion = null;
            local = new Span(nic.door().memory(), transfer.local().address(), bytes, false);
            stored = type == Post.Type.AMO || bytes > MOST_STORED_BYTES
                    ? null
                    : Bytes.read(local.memory(), local.address(), bytes)
                            .orElseThrow(() -> INVALID_PARAM.because("the local range is not mapped"));
        }
    }

    private void checkShape(Post.Type type, boolean receives) {
        boolean gemini = nic.device.chip.generation() == Generation.GEMINI;
        if (type == Post.Type.AMO) {
            Atomic.Operation _ = transfer.atomic().operation();
            ILLEGAL_OP.unless(
                    !gemini || !transfer.atomic().isSecondGeneration(),
                    "Gemini has only the first generation of atomics");
            ALIGNMENT_ERROR.unless(
                    transfer.remote().address() % bytes == 0, "an atomic's target is aligned to its size");
        }
        INVALID_PARAM.unless(
                transfer.bytes() != 0 || !(type.isGet() || type.isBte() || type == Post.Type.AMO),
                "only an FMA put may be empty");
        if (receives) {
            long bits = transfer.remote().address()
                    | bytes
                    | (gemini ? transfer.local().address() : 0);
            ALIGNMENT_ERROR.unless(bits % GET_ALIGNMENT == 0, "a get is aligned to 4 bytes");
        }
        INVALID_PARAM.unless(
                !type.isBte() || transfer.remote().handle().hasRightCrc(), "the remote handle's CRC is wrong");
    }

    Path path() {
        return path;
    }

    long bytes() {
        return bytes;
    }

    /** Carries it out, and tells the target's queue of {@code remoteEvent} if there is one. May let go of the lock. */
    Status land(OptionalLong remoteEvent) {
        if (localRegion != null && !localRegion.isRegistered()) {
            return Status.LOCAL_FAULT;
        }
        boolean cqWrite = post.type() == Post.Type.CQWRITE;
        Location start = cqWrite
                ? new Location(
                        transfer.remote().handle().base(), transfer.remote().handle())
                : transfer.remote();
        return switch (Target.reach(nic, path, start, bytes, bytes, !post.type().isGet() && !cqWrite)) {
            case Target.Refused(Status status) -> status;
            case Target.Reached(Region region, Span remote) -> {
                Status status = post.type() == Post.Type.AMO ? modify(remote) : move(remote);
                if (status == Status.OK && post.type() == Post.Type.FMA_PUT_W_SYNCFLAG) {
                    status = setFlag(region);
                }
                if (status == Status.OK) {
                    remoteEvent.ifPresent(region::announce);
                }
                yield status;
            }
        };
    }

    private Status move(Span remote) {
        if (stored != null) {
            Bytes.write(remote.memory(), remote.address(), stored);
            return Status.OK;
        }
        boolean get = post.type().isGet();
        Dma.Outcome outcome = Dma.copy(
                nic.device.gni.cluster().lock(),
                List.of(get ? remote : local),
                List.of(get ? local : remote),
                0,
                bytes);
        return outcome == Dma.Outcome.DONE
                ? Status.OK
                : outcome == Dma.Outcome.SOURCE_FAULT && !get ? Status.LOCAL_FAULT : Status.BAD_DESCRIPTOR;
    }

    private Status modify(Span remote) {
        byte[] old = Bytes.read(remote.memory(), remote.address(), bytes).orElse(null);
        if (old == null) {
            return Status.BAD_DESCRIPTOR;
        }
        byte[] result = Bytes.ofWord(AtomicUnit.apply(transfer.atomic(), Bytes.toWord(old)), old.length);
        if (!Arrays.equals(old, result)) {
            Bytes.write(remote.memory(), remote.address(), result);
        }
        if (transfer.atomic().fetches()) {
            Bytes.write(local.memory(), local.address(), old);
        }
        return Status.OK;
    }

    private Status setFlag(Region region) {
        Optional<Span> flag =
                region.span(new Location(post.flagAddress(), transfer.remote().handle()), Long.BYTES);
        flag.ifPresent(span -> Bytes.write(span.memory(), span.address(), Bytes.ofWord(post.value(), Long.BYTES)));
        return flag.isPresent() ? Status.OK : Status.OUT_OF_BOUNDS;
    }
}
