package io.fauxbric.cli;

import io.fauxbric.bridge.ugni.Sdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sdk", description = "Write the uGNI headers, library and pkg-config files to DIR.")
final class SdkCommand implements Callable<Integer> {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "Made if need be; nothing in it is overwritten.")
    Path output = Path.of("");

    @Override
    public Integer call() throws IOException {
        Sdk.write(output);
        return 0;
    }
}
