package io.fauxbric.cli.report;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.trace.TraceEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a cluster's trace as it happens, one JSON object a line. The first line has the format's version. */
public final class TraceFile implements AutoCloseable {
    private static final int VERSION = 1;
    private static final long FLUSH_NANOS = 100_000_000;

    private final Path path;
    private final Cluster cluster;
    private final JsonGenerator json;
    private @Nullable JacksonException failure;
    private boolean flushDue;

    /** Needs the cluster's lock. */
    public TraceFile(Path path, Cluster cluster) {
        this.path = path;
        this.cluster = cluster;
        this.json = JsonFactory.builder()
                .rootValueSeparator("")
                .build()
                .createGenerator(ObjectWriteContext.empty(), open(path));
        write(() -> json.writeStringProperty("type", "header")
                .writeStringProperty("format", "fauxbric-trace")
                .writeNumberProperty("version", VERSION)
                .writeStringProperty("seed", Long.toString(cluster.seed())));
        cluster.trace().listen(entry -> write(() -> fields(entry)));
    }

    private static OutputStream open(Path path) {
        try {
            return Files.newOutputStream(path);
        } catch (IOException e) {
            throw Words.unwritable(path, e);
        }
    }

    private void write(Runnable fields) {
        guard(() -> {
            json.writeStartObject();
            fields.run();
            json.writeEndObject().writeRaw('\n');
        });
        if (!flushDue) {
            flushDue = true;
            cluster.clock().schedule(FLUSH_NANOS, () -> {
                flushDue = false;
                guard(json::flush);
            });
        }
    }

    /** A full disk must not look like a fault of the device to the program whose call is being traced. */
    private void guard(Runnable writing) {
        if (failure == null && !json.isClosed()) {
            try {
                writing.run();
            } catch (JacksonException e) {
                failure = e;
            }
        }
    }

    /** Ids are strings, since jq would round those above 2^53. */
    private void fields(TraceEntry entry) {
        switch (entry) {
            case TraceEntry.Call call ->
                start("call", entry)
                        .writeStringProperty("device", call.device())
                        .writeStringProperty("verb", call.verb().toString())
                        .writeNumberProperty("qp", call.qp())
                        .writeStringProperty("id", Long.toUnsignedString(call.id()))
                        .writeNumberProperty("bytes", call.bytes())
                        .writeStringProperty("detail", call.detail());
            case TraceEntry.Refusal refusal ->
                start("refusal", entry)
                        .writeStringProperty("device", refusal.device())
                        .writeStringProperty("verb", refusal.verb().toString())
                        .writeStringProperty("errno", refusal.errno().name())
                        .writeStringProperty("reason", refusal.reason());
            case TraceEntry.Packets packets ->
                start("packets", entry)
                        .writeStringProperty("from", packets.from())
                        .writeStringProperty("to", packets.to())
                        .writeNumberProperty("count", packets.count())
                        .writeNumberProperty("bytes", packets.bytes());
            case TraceEntry.Completed completed ->
                start("completion", entry)
                        .writeStringProperty("device", completed.device())
                        .writeNumberProperty("qp", completed.qp())
                        .writeStringProperty("id", Long.toUnsignedString(completed.id()))
                        .writeStringProperty("kind", completed.kind())
                        .writeStringProperty("status", completed.status())
                        .writeNumberProperty("bytes", completed.bytes());
            case TraceEntry.Reported reported ->
                start("async", entry)
                        .writeStringProperty("device", reported.device())
                        .writeStringProperty("event", reported.type())
                        .writeNumberProperty("subject", reported.subject());
            case TraceEntry.Fired fired -> start("event", entry).writeStringProperty("event", fired.event());
            case TraceEntry.Misuse misuse ->
                start("misuse", entry)
                        .writeStringProperty("device", misuse.device())
                        .writeStringProperty("process", misuse.process())
                        .writeStringProperty("object", misuse.object())
                        .writeStringProperty("rule", misuse.rule())
                        .writeStringProperty("detail", misuse.detail());
        }
    }

    private JsonGenerator start(String type, TraceEntry entry) {
        return json.writeStringProperty("type", type).writeNumberProperty("ns", entry.nanos());
    }

    @Override
    public void close() {
        cluster.lock().run(() -> {
            guard(json::close);
            if (failure != null) {
                throw Words.unwritable(path, Objects.requireNonNullElse(failure.getCause(), failure));
            }
        });
    }
}
