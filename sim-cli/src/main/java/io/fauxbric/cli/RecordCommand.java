package io.fauxbric.cli;

import io.fauxbric.cli.process.Background;
import io.fauxbric.cli.record.Recorder;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "record", description = "Capture this machine and its fabric, read-only.", sortOptions = false)
final class RecordCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "A new .tar.gz file, for -s.")
    Path output = Path.of("");

    @Option(
            names = "--watch",
            paramLabel = "TIME",
            arity = "0..1",
            fallbackValue = "8760h",
            description = "Add port and counter changes, for that long or until Ctrl-C.")
    @Nullable
    String watch;

    @Option(names = "--interval", paramLabel = "TIME", description = "Between a watch's readings. Default: 1s.")
    String interval = "1s";

    @Option(names = "--anonymize", description = "Replace host names, GUIDs and addresses.")
    boolean anonymize;

    @Option(names = "--no-fabric", description = "Send no query to the fabric.")
    boolean noFabric;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<Duration> length = Optional.ofNullable(watch).map(Numbers::duration);
        Duration pause = Numbers.duration(interval);
        if (pause.toMillis() < 1) {
            throw new InputException("--interval is at least 1ms");
        } else if (Files.exists(output, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException(output + " already exists; remove it or choose another name");
        } else if (!Files.isWritable(output.toAbsolutePath().resolveSibling("."))) {
            throw new InputException("the folder of " + output + " is missing, or is not yours to write to");
        }
        Recorder recorder = new Recorder(!noFabric, Messages::complain);
        if (length.isPresent()) {
            recorder.watch(length.get(), pause, Background.stopSignal());
        }
        try (OutputStream out = Files.newOutputStream(output, StandardOpenOption.CREATE_NEW)) {
            recorder.write(out, anonymize);
        }
        // Now is the time to learn of a problem, while the machine is at hand.
        try {
            Scenarios.load(output);
        } catch (InputException e) {
            throw e.at("the recording was written, but does not replay");
        }
        return 0;
    }
}
