package io.fauxbric.cli;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.scenarios.BuiltIn;
import io.fauxbric.scenarios.Gallery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List the built-in scenarios and the adapter and switch models.")
final class ListCommand implements Runnable {
    private static final String ADAPTER_ROW = "  %-23s %-9s %-11s %-8s %s";
    private static final String SWITCH_ROW = "  %-23s %-6s %-8s %s";

    record Listing(List<Named> scenarios, List<Named> gallery, List<AdapterRow> adapters, List<SwitchRow> switches) {}

    record Named(String name, String summary) {}

    record AdapterRow(String model, String device, String fabric, String rate, String product) {}

    record SwitchRow(String model, int ports, String rate, String product) {}

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public void run() {
        Listing listing = new Listing(
                BuiltIn.all().stream()
                        .map(each -> new Named(each.syntax(), each.summary()))
                        .toList(),
                Gallery.names().stream()
                        .map(name -> new Named(name, Gallery.lesson(name)))
                        .toList(),
                Stream.concat(Catalogue.adapterNames().stream(), Catalogue.CRAY_ADAPTERS.stream())
                        .map(ListCommand::adapter)
                        .toList(),
                SwitchModel.all().stream()
                        .map(each -> new SwitchRow(
                                each.name(), each.ports(), each.rate().toString(), each.title()))
                        .toList());
        format.print(() -> listing, () -> lines(listing));
    }

    private static List<String> lines(Listing listing) {
        List<String> lines = new ArrayList<>(List.of("Scenarios:"));
        listing.scenarios.forEach(each -> lines.add("  %-28s %s".formatted(each.name, each.summary)));
        lines.addAll(List.of("", "Gallery:"));
        listing.gallery.forEach(each -> lines.add("  %-18s %s".formatted(each.name, each.summary)));
        lines.addAll(
                List.of("", "Adapter models:", ADAPTER_ROW.formatted("MODEL", "DEVICE", "FABRIC", "RATE", "PRODUCT")));
        listing.adapters.forEach(each ->
                lines.add(ADAPTER_ROW.formatted(each.model, each.device, each.fabric, each.rate, each.product)));
        lines.addAll(List.of("", "Switch models:", SWITCH_ROW.formatted("MODEL", "PORTS", "RATE", "PRODUCT")));
        listing.switches.forEach(
                each -> lines.add(SWITCH_ROW.formatted(each.model, each.ports, each.rate, each.product)));
        return lines;
    }

    private static AdapterRow adapter(String name) {
        AdapterModel model = Catalogue.adapter(name);
        return new AdapterRow(
                name,
                model.get(Attributes.NAME_PREFIX) + 0,
                fabric(model),
                model.get(Attributes.RATE).toString(),
                model.get(Attributes.TITLE));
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
