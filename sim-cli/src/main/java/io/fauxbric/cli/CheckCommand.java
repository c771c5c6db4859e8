package io.fauxbric.cli;

import picocli.CommandLine.Command;

@Command(
        name = "check",
        description = "Run a conformance suite.",
        synopsisSubcommandLabel = "SUITE",
        subcommands = {CheckGetinfoCommand.class, CheckVerbsCommand.class, CheckGniCommand.class})
final class CheckCommand {}
