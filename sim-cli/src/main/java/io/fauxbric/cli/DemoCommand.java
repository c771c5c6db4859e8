package io.fauxbric.cli;

import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Show real programs finding an adapter, moving data and losing a cable.")
final class DemoCommand implements Callable<Integer> {
    private static final String PINGPONG = "ibv_rc_pingpong -c -s 65536 -n 1000";

    @Override
    public Integer call() throws IOException {
        try (Workbench bench = new Workbench()) {
            System.out.println(
                    "Two simulated nodes on an InfiniBand switch. Every program below is real and unmodified.");

            heading("Topology: hwloc finds the adapter near package 0");
            show(bench, "lstopo-no-graphics --filter cache:none --filter core:none --ignore pu --no-bridges");

            heading("Getinfo: libfabric offers its verbs provider on it");
            show(bench, "fi_info -p verbs | grep -m 1 -A 4 provider");

            heading("Traffic: 1,000 round trips of 64 KiB with a server on node2");
            print(PINGPONG + " node2", bench.runAgainstNode2(PINGPONG));
            show(bench, "cat " + Workbench.PORT + "/counters/port_xmit_data  # in 4-byte words");

            heading("A fault: pull the cable");
            show(bench, "ibv_devinfo | grep state");
            show(bench, "fauxbric ctl link down node1/mlx5_0/1");
            show(bench, "ibv_devinfo | grep state");
            show(bench, "! fi_info -p verbs");

            System.out.printf("%nNow your own program: put 'run -- COMMAND' in place of 'demo'%n");
        }
        return 0;
    }

    private static void heading(String text) {
        System.out.printf("%n== %s%n", text);
    }

    private static void show(Workbench bench, String commandLine) throws IOException {
        print(commandLine, bench.run(commandLine));
    }

    private static void print(String commandLine, Workbench.Output output) {
        System.out.println("$ " + commandLine);
        System.out.print(output.text());
        if (!output.succeeded()) {
            throw new InputException(
                    "that ended with status " + output.status() + "; 'fauxbric doctor' looks for the cause");
        }
    }
}
