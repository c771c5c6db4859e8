package io.fauxbric.cli;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.FileErrors;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code fauxbric} command. */
@Command(
        name = "fauxbric",
        description = "Runs real, unmodified RDMA programs on a simulated cluster.",
        versionProvider = Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            RunCommand.class,
            CtlCommand.class,
            UpCommand.class,
            DownCommand.class,
            SysfsCommand.class,
            ShowCommand.class,
            RecordCommand.class,
            ImportCommand.class,
            CheckCommand.class,
            SdkCommand.class,
            ListCommand.class,
            CompletionCommand.class,
            DoctorCommand.class
        })
public final class Main {
    /** The status of our own failures, as for {@code timeout} and {@code env}. */
    static final int OWN_FAILURE = 125;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        CommandLine line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setStopAtPositional(true)
                .setParameterExceptionHandler(Main::usageError)
                .setExecutionExceptionHandler(Main::failure);
        // Its arguments are files, and not the start of the user's own command.
        Objects.requireNonNull(line.getSubcommands().get("import")).setStopAtPositional(false);
        int status = line.execute(arguments);
        if (status != 0 && UpCommand.isForEval(List.of(arguments))) {
            System.out.println(ShellText.FAILURE);
        }
        System.exit(status);
    }

    private static int usageError(ParameterException error, String[] arguments) {
        CommandLine command = error.getCommandLine();
        if (arguments.length == 0) {
            command.usage(System.err);
        } else {
            Messages.complain(String.valueOf(error.getMessage()));
            UnmatchedArgumentException.printSuggestions(error, System.err);
            System.err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return OWN_FAILURE;
    }

    private static int failure(Exception error, CommandLine command, ParseResult parsed) {
        switch (error) {
            case InputException input -> Messages.complain(String.valueOf(input.getMessage()));
            case ErrnoException refused -> Messages.complain(refused.getMessage() + "; try 'fauxbric doctor'");
            case IOException _, UncheckedIOException _ -> Messages.complain(FileErrors.describe(error));
            default -> {
                Messages.complain("this is a fault in Fauxbric; please report it:");
                error.printStackTrace(command.getErr());
            }
        }
        return OWN_FAILURE;
    }
}
