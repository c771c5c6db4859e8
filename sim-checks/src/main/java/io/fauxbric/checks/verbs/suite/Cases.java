package io.fauxbric.checks.verbs.suite;

import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers cases. */
final class Cases {
    static final List<QpType> RC = List.of(QpType.RC);
    static final List<QpType> UC = List.of(QpType.UC);
    static final List<QpType> UD = List.of(QpType.UD);
    static final List<QpType> CONNECTED = List.of(QpType.RC, QpType.UC);
    static final List<QpType> UNRELIABLE = List.of(QpType.UC, QpType.UD);
    static final List<QpType> EVERY = List.of(QpType.values());

    private final List<Case> list = new ArrayList<>();

    /** A case that starts with a and b in reset. */
    void add(List<QpType> types, String title, String source, Consumer<Scene> body) {
        types.forEach(type -> list.add(new Case(type, title, source, body)));
    }

    /** A case that starts with a and b connected. */
    void connected(List<QpType> types, String title, String source, Consumer<Scene> body) {
        add(types, title, source, scene -> {
            scene.connect(scene.a, scene.b, QpAttributes.NONE);
            body.accept(scene);
        });
    }

    List<Case> list() {
        return List.copyOf(list);
    }
}
