package io.fauxbric.core.catalogue;

import io.fauxbric.core.base.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** The built-in adapter models. Each is one data file, read on first use. */
public final class Catalogue {
    public static final String DEFAULT_ADAPTER = "connectx-6";
    public static final String DEFAULT_ROCE_ADAPTER = "connectx-6-dx";

    /** The models that have no verbs device, and so are not among {@link #adapterNames}. */
    public static final List<String> CRAY_ADAPTERS = List.of("gemini", "aries");

    private static final Map<?, ?> PCI_IDS = (Map<?, ?>) read("index");
    private static final List<String> NAMES =
            PCI_IDS.keySet().stream().map(String::valueOf).toList();
    private static final Map<String, AdapterModel> LOADED = new ConcurrentHashMap<>();

    private Catalogue() {}

    public static List<String> adapterNames() {
        return NAMES;
    }

    public static AdapterModel adapter(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        if (!NAMES.contains(key) && !CRAY_ADAPTERS.contains(key)) {
            throw Names.unknown(
                    "adapter model",
                    name,
                    Stream.concat(NAMES.stream(), CRAY_ADAPTERS.stream()).toList());
        }
        return LOADED.computeIfAbsent(key, model -> new AdapterModel(model, settings(model)));
    }

    /** The model that stands for a PCI function: the oldest with this id, or with it as a virtual function or variant. */
    public static Optional<AdapterModel> forPci(int vendor, int device) {
        String id = HexFormat.of().toHexDigits(vendor, 4) + ":" + HexFormat.of().toHexDigits(device, 4);
        return NAMES.stream()
                .filter(name -> String.valueOf(PCI_IDS.get(name)).contains(id))
                .findFirst()
                .map(Catalogue::adapter);
    }

    private static Map<Attribute<?>, AdapterModel.Setting> settings(String model) {
        Map<?, ?> file = (Map<?, ?>) read(model);
        Map<Attribute<?>, AdapterModel.Setting> settings = new HashMap<>();
        if (file.get("like") instanceof String similar) {
            // What was recorded on a similar adapter is only an assumption about this one.
            settings(similar)
                    .forEach((attribute, setting) -> settings.put(
                            attribute, new AdapterModel.Setting(setting.value(), setting.text(), Provenance.ASSUMED)));
        }
        if (file.get("without") instanceof List<?> absent) {
            absent.forEach(key -> settings.remove(Attributes.named(String.valueOf(key))));
        }
        for (Provenance provenance : List.of(Provenance.ASSUMED, Provenance.RECORDED)) {
            if (file.get(Names.of(provenance)) instanceof Map<?, ?> values) {
                values.forEach((key, value) -> {
                    Attribute<?> attribute = Attributes.named(String.valueOf(key));
                    String text = String.valueOf(value);
                    settings.put(attribute, new AdapterModel.Setting(attribute.parse(text), text, provenance));
                });
            }
        }
        return settings;
    }

    private static Object read(String adapter) {
        return readFile("adapters/" + adapter);
    }

    static Object readFile(String file) {
        try (InputStream in = Objects.requireNonNull(Catalogue.class.getResourceAsStream(file + ".yaml"), file)) {
            return new Load(LoadSettings.builder()
                            .setSchema(new FailsafeSchema())
                            .build())
                    .loadFromInputStream(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
