package io.fauxbric.cli;

import io.fauxbric.scenarios.BuiltIn;
import io.fauxbric.scenarios.Gallery;
import java.util.Iterator;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print completions for bash: source <(fauxbric completion).")
final class CompletionCommand implements Runnable {
    /** Where none of these fits, the shell offers files. */
    static final class ScenarioNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.concat(BuiltIn.all().stream().map(BuiltIn::example), Gallery.names().stream())
                    .iterator();
        }
    }

    @Spec
    CommandSpec self = CommandSpec.create();

    @Override
    public void run() {
        System.out.print(AutoComplete.bash(self.root().name(), self.root().commandLine()));
    }
}
