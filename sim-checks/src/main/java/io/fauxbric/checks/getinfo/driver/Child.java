package io.fauxbric.checks.getinfo.driver;

import io.fauxbric.checks.getinfo.info.Answer;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReversedLinesFileReader;

/** One life of the driver process. */
final class Child implements AutoCloseable {
    private static final int PIPE_BYTES = 1 << 16;
    private static final int SIGNALLED = 128;
    private static final int SIGALRM = 14;
    private static final Map<Integer, String> SIGNALS =
            Map.of(4, "SIGILL", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV");

    private final Process process;
    private final Path log;
    private final DataInputStream replies;

    /** Requests are written while replies are read, or both pipes could fill. */
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    Child(ProcessBuilder command, Path log) throws IOException {
        this.log = log;
        process = command.redirectError(log.toFile()).start();
        replies = new DataInputStream(new BufferedInputStream(process.getInputStream(), PIPE_BYTES));
    }

    void send(Stream<byte[]> messages) {
        writer.execute(() -> {
            try {
                OutputStream requests = process.getOutputStream();
                for (Iterator<byte[]> each = messages.iterator(); each.hasNext(); ) {
                    requests.write(each.next());
                }
                requests.flush();
            } catch (IOException _) {
                // The driver has died, which the reader is about to see.
            }
        });
    }

    /** The next reply, or nothing if the driver has ended. */
    Optional<ByteBuffer> receive() throws IOException {
        try {
            byte[] reply = new byte[Integer.reverseBytes(replies.readInt())];
            replies.readFully(reply);
            return Optional.of(Wire.wrap(reply));
        } catch (EOFException _) {
            return Optional.empty();
        }
    }

    /** How it ended, with the last line that it printed. */
    Answer.Died death() throws IOException {
        int status = process.onExit().join().exitValue();
        int signal = status - SIGNALLED;
        if (signal == SIGALRM) {
            return new Answer.Died(true, "did not return in time");
        }
        String how = signal > 0
                ? "was killed by " + SIGNALS.getOrDefault(signal, "signal " + signal)
                : "ended the process with status " + status;
        return new Answer.Died(
                false, how + lastWords().map(line -> " (" + line + ")").orElse(""));
    }

    Optional<String> lastWords() throws IOException {
        try (ReversedLinesFileReader lines = ReversedLinesFileReader.builder()
                .setPath(log)
                .setCharset(StandardCharsets.UTF_8)
                .get()) {
            return Optional.ofNullable(lines.readLine()).map(line -> line.replaceAll("\\p{Cntrl}", " "));
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        writer.shutdown();
    }
}
