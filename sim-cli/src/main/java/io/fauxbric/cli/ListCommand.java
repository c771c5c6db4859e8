package io.fauxbric.cli;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.scenarios.BuiltIn;
import io.fauxbric.scenarios.Gallery;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the built-in scenarios and the adapter and switch models.")
final class ListCommand implements Runnable {
    private static final String MODEL_ROW = "  %-23s %-9s %-11s %-8s %s%n";

    private static final String SWITCH_ROW = "  %-23s %-6s %-8s %s%n";

    @Override
    public void run() {
        System.out.println("Scenarios:");
        BuiltIn.all().forEach(builtIn -> System.out.printf("  %-28s %s%n", builtIn.syntax(), builtIn.summary()));
        System.out.printf("%nGallery:%n");
        Gallery.names().forEach(name -> System.out.printf("  %-18s %s%n", name, Gallery.lesson(name)));
        System.out.printf("%nAdapter models:%n" + MODEL_ROW, "MODEL", "DEVICE", "FABRIC", "RATE", "PRODUCT");
        for (String name : Stream.concat(Catalogue.adapterNames().stream(), Catalogue.CRAY_ADAPTERS.stream())
                .toList()) {
            AdapterModel model = Catalogue.adapter(name);
            System.out.printf(
                    MODEL_ROW,
                    name,
                    model.get(Attributes.NAME_PREFIX) + 0,
                    fabric(model),
                    model.get(Attributes.RATE),
                    model.get(Attributes.TITLE));
        }
        System.out.printf("%nSwitch models:%n" + SWITCH_ROW, "MODEL", "PORTS", "RATE", "PRODUCT");
        SwitchModel.all()
                .forEach(model ->
                        System.out.printf(SWITCH_ROW, model.name(), model.ports(), model.rate(), model.title()));
    }

    private static String fabric(AdapterModel model) {
        return switch (model.get(Attributes.PROTOCOL)) {
            case IB -> model.get(Attributes.LINK_LAYER) == LinkLayer.ETHERNET ? "RoCE" : "InfiniBand";
            case OPA -> "Omni-Path";
            case IWARP -> "iWARP";
            case VENDOR -> "discovery";
            case GEMINI, ARIES -> "uGNI";
        };
    }
}
