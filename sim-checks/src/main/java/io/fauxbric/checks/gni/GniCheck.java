package io.fauxbric.checks.gni;

import io.fauxbric.bridge.ugni.Sdk;
import io.fauxbric.checks.NodeJvm;
import io.fauxbric.checks.libugni.Libugni;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.gni.GniException;
import io.fauxbric.gni.Ugni;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What {@code fauxbric check gni} does. */
public final class GniCheck {
    private GniCheck() {}

    /**
     * Runs the suite on the model, and then on the named library, or else this machine's, or else ours.
     *
     * @return whether every case passed
     */
    public static boolean run(Optional<Path> library, PrintStream out) throws IOException, InterruptedException {
        String name = library.map(path -> path.toAbsolutePath().toString()).orElse(Sdk.LIBRARY);
        Optional<Supplier<Ugni>> loaded = Libugni.load(name);
        if (library.isPresent() && loaded.isEmpty()) {
            throw new InputException("cannot load " + name);
        }
        boolean passed = onModel(out);
        if (loaded.isPresent()) {
            return onLibrary(name, loaded.get(), out) && passed;
        }
        out.println("This machine has no libugni, so the library is Fauxbric's own, through the bridge.");
        for (String model : Catalogue.CRAY_ADAPTERS) {
            passed &= throughBridge(model, out);
        }
        return passed;
    }

    static boolean onModel(PrintStream out) {
        boolean passed = true;
        for (String model : Catalogue.CRAY_ADAPTERS) {
            ClusterSpec spec = Scenarios.load("pair:" + model).cluster();
            passed &= report("the model of " + model, out, each -> {
                GniCluster gni = new GniCluster(new Cluster(spec));
                return each.run(gni.open("node1"), gni.open("node2"));
            });
        }
        return passed;
    }

    private static boolean onLibrary(String name, Supplier<Ugni> library, PrintStream out) {
        try (Ugni probe = library.get()) {
            return report(
                    name + " on " + Names.of(probe.generation()), out, each -> each.run(library.get(), library.get()));
        } catch (GniException e) {
            throw new InputException(name + " finds no Gemini or Aries NIC (" + e.getMessage() + ")");
        }
    }

    private static boolean report(String target, PrintStream out, Function<Case, Optional<String>> runner) {
        List<Case> cases = Case.all();
        List<String> failures = cases.stream()
                .flatMap(each -> runner.apply(each).stream()
                        .map(why -> "  FAILED " + each.name() + " (" + Names.of(each.basis()) + "): " + why))
                .toList();
        out.println(target + ": " + (cases.size() - failures.size()) + " of " + cases.size() + " cases pass");
        failures.forEach(out::println);
        return failures.isEmpty();
    }

    static boolean throughBridge(String model, PrintStream out) throws IOException, InterruptedException {
        return NodeJvm.run(Scenarios.load("pair:" + model).cluster(), 0, OnNode.class, List.of(), out);
    }

    /** The second JVM. */
    static final class OnNode {
        private OnNode() {}

        static void main() {
            System.exit(
                    onLibrary(Sdk.LIBRARY, Libugni.load(Sdk.LIBRARY).orElseThrow(), System.out) ? 0 : NodeJvm.FAILED);
        }
    }
}
