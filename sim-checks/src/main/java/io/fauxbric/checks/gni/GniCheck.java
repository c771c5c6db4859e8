package io.fauxbric.checks.gni;

import io.fauxbric.bridge.ugni.Sdk;
import io.fauxbric.checks.NodeJvm;
import io.fauxbric.checks.Progress;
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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What {@code fauxbric check gni} does. */
public final class GniCheck {
    private GniCheck() {}

    /** Runs the suite on the model, and then on the named library, or else this machine's, or else ours. */
    public static GniResult run(Optional<Path> library) throws IOException, InterruptedException {
        String name = library.map(path -> path.toAbsolutePath().toString()).orElse(Sdk.LIBRARY);
        Optional<Supplier<Ugni>> loaded = Libugni.load(name);
        if (library.isPresent() && loaded.isEmpty()) {
            throw new InputException("cannot load " + name + ": it is missing, or ldd finds something wrong with it");
        }
        List<GniResult.Target> targets = new ArrayList<>();
        try (Progress progress = new Progress("targets", Catalogue.CRAY_ADAPTERS.size() * 2L)) {
            for (String model : Catalogue.CRAY_ADAPTERS) {
                targets.add(onModel(model));
                progress.step();
            }
            if (loaded.isPresent()) {
                targets.add(onLibrary(name, loaded.get()));
            } else {
                for (String model : Catalogue.CRAY_ADAPTERS) {
                    targets.add(throughBridge(model));
                    progress.step();
                }
            }
        }
        return new GniResult(loaded.isEmpty(), targets);
    }

    private static GniResult.Target onModel(String model) {
        ClusterSpec spec = Scenarios.load("pair:" + model).cluster();
        return suite("the model of " + model, each -> {
            GniCluster gni = new GniCluster(new Cluster(spec));
            return each.run(gni.open("node1"), gni.open("node2"));
        });
    }

    private static GniResult.Target onLibrary(String name, Supplier<Ugni> library) {
        try (Ugni probe = library.get()) {
            return suite(name + " on " + Names.of(probe.generation()), each -> each.run(library.get(), library.get()));
        } catch (GniException e) {
            throw new InputException(name + " finds no Gemini or Aries NIC (" + e.getMessage() + ")");
        }
    }

    private static GniResult.Target suite(String target, Function<Case, Optional<String>> runner) {
        List<Case> cases = Case.all();
        return new GniResult.Target(
                target,
                cases.size(),
                cases.stream()
                        .flatMap(each -> runner.apply(each).stream()
                                .map(why -> new GniResult.Failure(each.name(), Names.of(each.basis()), why)))
                        .toList());
    }

    static GniResult.Target throughBridge(String model) throws IOException, InterruptedException {
        return NodeJvm.run(
                Scenarios.load("pair:" + model).cluster(), 0, OnNode.class, List.of(), GniResult.Target.class);
    }

    /** The second JVM. */
    static final class OnNode {
        private OnNode() {}

        static void main() {
            NodeJvm.answer(
                    () -> onLibrary(Sdk.LIBRARY, Libugni.load(Sdk.LIBRARY).orElseThrow()));
        }
    }
}
