package io.fauxbric.checks.gni;

import io.fauxbric.gni.GniException;
import io.fauxbric.gni.Ugni;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One rule of uGNI, and where it comes from. */
record Case(String name, Basis basis, Consumer<Scene> body) {
    enum Basis {
        HEADER,
        CLIENTS,
        ASSUMED
    }

    static List<Case> all() {
        return Stream.of(ResourceCases.ALL, DatagramCases.ALL, MessageCases.ALL, PostCases.ALL)
                .flatMap(List::stream)
                .toList();
    }

    /** What went wrong, if anything. Each of the two processes is closed afterwards. */
    Optional<String> run(Ugni first, Ugni second) {
        try (first;
                second) {
            body.accept(new Scene(new Side(first, 1), new Side(second, 2)));
            return Optional.empty();
        } catch (GniException | Scene.Mismatch e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
