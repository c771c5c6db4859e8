package io.fauxbric.system;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds and starts MPI programs. */
final class Mpi {
    /** Open MPI refuses root here as it does anywhere. */
    static final String RUN = "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun ";

    private Mpi() {}

    static String build(String name) {
        String flags = Shell.run(new ProcessBuilder("sh", "-c", "mpicc --showme:compile; mpicc --showme:link"))
                .successfulOut();
        return Programs.build(name, flags.strip().split("\\s+"));
    }

    static String hosts(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "node" + number)
                .collect(Collectors.joining(","));
    }
}
