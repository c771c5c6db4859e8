package io.fauxbric.bridge.net;

import io.fauxbric.bridge.server.Service;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lets MPI launchers start programs on other nodes, with a script in the place of ssh. */
public final class RemoteShell implements Service {
    private static final String SCRIPT = "node-shell";
    /** Open MPI 4's, Open MPI 5's and Hydra's names for the program that reaches another node. */
    private static final List<String> AGENTS =
            List.of("OMPI_MCA_plm_rsh_agent", "PRTE_MCA_plm_ssh_agent", "HYDRA_LAUNCHER_EXEC");
    /** Session directories are named after the node, which every run on the host would otherwise share. */
    private static final List<String> SESSION_BASES = List.of("OMPI_MCA_orte_tmpdir_base", "PRTE_MCA_prte_tmpdir_base");

    private final Path folder;

    public RemoteShell(Path folder) {
        this.folder = folder;
        try (InputStream in = Objects.requireNonNull(RemoteShell.class.getResourceAsStream(SCRIPT + ".sh"), SCRIPT)) {
            Files.copy(in, folder.resolve(SCRIPT));
            Files.setPosixFilePermissions(folder.resolve(SCRIPT), PosixFilePermissions.fromString("r-x------"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void configure(Map<String, String> environment) {
        if (AGENTS.stream().noneMatch(environment::containsKey)) {
            AGENTS.forEach(name -> environment.put(name, folder.resolve(SCRIPT).toString()));
            // Or Hydra would copy the launcher's FAUXBRIC_NODE to every rank. Ranks inherit the rest through the
            // script.
            environment.putIfAbsent("HYDRA_ENV", "none");
        }
        SESSION_BASES.forEach(name -> environment.putIfAbsent(name, folder.toString()));
    }
}
