package io.fauxbric.cli.record;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.scenarios.replay.MachineRecording;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces the host names, GUIDs and addresses in a recording's files, wherever and however they are spelled. */
final class Anonymizer {
    /** Routes, and a driver's own files, which can hold serial numbers and addresses in any form. */
    private static final Pattern DROPPED = Pattern.compile("/proc/net/route|.*/infiniband/[^/]++/(?!"
            + "(?:node_type|node_guid|node_desc|sys_image_guid|fw_ver|hca_type|hw_rev|board_id|device|subsystem|ports)$"
            + "|ports/\\d++(?:$|/(?:state|phys_state|rate|lid|sm_lid|sm_sl|lid_mask_count|cap_mask|link_layer)$"
            + "|/(?:gids|gid_attrs|pkeys|counters|counters_ext|hw_counters)\\b)).*");

    /** udev can name a device after its address. */
    private static final Pattern NAMED_BY_ADDRESS =
            Pattern.compile("\\b([a-z]{2,4}x)(\\p{XDigit}{16}|\\p{XDigit}{12})\\b");

    private static final Pattern GROUPS =
            Pattern.compile("\\b\\p{XDigit}{4}(?::\\p{XDigit}{4}){3}(?:(?::\\p{XDigit}{4}){4})?\\b");
    private static final Pattern FABRIC_WORD = Pattern.compile(
            "(?<=guid[= ]0x|\"[SHR]-|from node |\\p{XDigit}{16} port )\\p{XDigit}++|(?<=[]\\p{XDigit}]\\()\\p{XDigit}++(?=\\))");
    private static final HexFormat BYTES = HexFormat.ofDelimiter(":");
    private static final int IPOIB_QP_BYTES = 4;

    private final Aliases aliases = new Aliases();

    SortedMap<String, FileSpec> files(SortedMap<String, FileSpec> real) {
        SortedMap<String, FileSpec> files = new TreeMap<>();
        // First, so that the recorded machine is host1.
        if (real.get(Recorder.HOST_NAME) instanceof FileSpec.Content name) {
            aliases.host(name.bytes().strip());
        }
        real.forEach((path, file) -> {
            if (!DROPPED.matcher(path).matches()) {
                files.put(
                        names(path),
                        switch (file) {
                            case FileSpec.Content content -> new FileSpec.Content(content(path, content.bytes()));
                            case FileSpec.Link link -> new FileSpec.Link(names(link.target()));
                            default -> file;
                        });
            }
        });
        return files;
    }

    String names(String text) {
        return NAMED_BY_ADDRESS.matcher(text).replaceAll(found -> {
            long real = HexFormat.fromHexDigitsToLong(found.group(2));
            int digits = found.group(2).length();
            return found.group(1)
                    + HexFormat.of().toHexDigits(digits == 16 ? aliases.guid(real) : aliases.mac(real), digits);
        });
    }

    private String content(String path, String text) {
        return switch (path) {
            case MachineRecording.FABRIC -> eachLine(text, this::fabricLine);
            case MachineRecording.VERBS -> eachLine(text, line -> line.contains("GID[") ? "" : identifiers(line));
            default ->
                switch (path.substring(path.lastIndexOf('/') + 1)) {
                    case "hostname" -> eachLine(text, aliases::host);
                    case "node_desc" -> eachLine(text, line -> description(line, false));
                    case "address" -> eachLine(text, this::linkAddress);
                    case "config" -> text;
                    default -> identifiers(text);
                };
        };
    }

    private String description(String text, boolean ofSwitch) {
        return names(aliases.description(text, ofSwitch));
    }

    private String identifiers(String text) {
        return GROUPS.matcher(names(text)).replaceAll(found -> {
            byte[] bytes = HexFormat.of().parseHex(found.group().replace(":", ""));
            return bytes.length == Gid.BYTES
                    ? aliases.gid(Gid.of(bytes)).toString()
                    : Gid.groups(aliases.guid(ByteBuffer.wrap(bytes).getLong()));
        });
    }

    /** A MAC address, or IPoIB's QP number and GID. */
    private String linkAddress(String text) {
        byte[] bytes = BYTES.parseHex(text);
        if (bytes.length == IPOIB_QP_BYTES + Gid.BYTES) {
            Gid gid = aliases.gid(Gid.of(Arrays.copyOfRange(bytes, IPOIB_QP_BYTES, bytes.length)));
            return BYTES.formatHex(ByteBuffer.wrap(bytes)
                    .position(IPOIB_QP_BYTES)
                    .putLong(gid.prefix())
                    .putLong(gid.interfaceId())
                    .array());
        }
        long mac = bytes.length == 6 ? aliases.mac(HexFormat.fromHexDigitsToLong(text.replace(":", ""))) : 0;
        return BYTES.formatHex(ByteBuffer.allocate(Long.BYTES).putLong(mac).array(), 2, Long.BYTES);
    }

    /** A line of ibnetdiscover has at most one description, in quotes in its comment. */
    private String fabricLine(String line) {
        int open = line.contains("#") ? line.indexOf('"', line.indexOf('#')) : -1;
        int close = line.lastIndexOf('"');
        return open < 0 || open == close
                ? FABRIC_WORD.matcher(line).replaceAll(this::fabricGuid)
                : FABRIC_WORD.matcher(line.substring(0, open + 1)).replaceAll(this::fabricGuid)
                        + description(line.substring(open + 1, close), line.contains("\"S-"))
                        + line.substring(close);
    }

    private String fabricGuid(MatchResult found) {
        long guid = aliases.guid(HexFormat.fromHexDigitsToLong(found.group()));
        return found.group().length() == 16 ? HexFormat.of().toHexDigits(guid) : Long.toHexString(guid);
    }

    private static String eachLine(String text, UnaryOperator<String> change) {
        return text.lines().map(change).collect(Collectors.joining("\n", "", "\n"));
    }
}
