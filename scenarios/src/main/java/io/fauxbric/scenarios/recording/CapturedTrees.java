package io.fauxbric.scenarios.recording;

import io.fauxbric.core.spec.FileSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the machines' trees among the files of a folder or an archive. */
final class CapturedTrees {
    private static final String ADAPTERS = "/sys/class/infiniband";
    private static final Pattern SYS = Pattern.compile("(?s)(.*?)(?<!/proc)/sys(?:/.*)?");
    private static final Pattern PART = Pattern.compile("(?s)/(?:sys|proc|dev|var|run|etc)(?:/.*)?");
    /** A copy of /sys/class/infiniband, or of some of the folders in it. */
    private static final Pattern ADAPTER =
            Pattern.compile("(?s)(.*)/[^/]++/ports/\\d++/(?:state|rate|link_layer|counters|hw_counters)(?:/.*)?");

    private CapturedTrees() {}

    /** Moves the trees out of {@code files}. Returns them by their folders, with the paths that they had on their machines. */
    static Map<String, Map<String, FileSpec>> take(Map<String, FileSpec> files) {
        Map<String, Map<String, FileSpec>> trees = new TreeMap<>();
        NavigableMap<String, FileSpec> sorted = new TreeMap<>(files);
        for (String root : roots(sorted, SYS)) {
            move(sorted, root, path -> Optional.of(path).filter(PART.asMatchPredicate()))
                    .ifPresent(tree -> trees.put(root, tree));
        }
        for (String root : roots(sorted, ADAPTER)) {
            Set<String> adapters = new HashSet<>();
            under(sorted, root).keySet().stream()
                    .map(path -> path.substring(root.length()).split("/", 4))
                    .filter(parts -> parts.length > 2 && parts[2].equals("ports"))
                    .forEach(parts -> adapters.add(parts[1]));
            move(
                            sorted,
                            root,
                            path -> Optional.of(ADAPTERS + path).filter(_ -> adapters.contains(path.split("/", 3)[1])))
                    .ifPresent(tree -> trees.put(root, tree));
        }
        files.keySet().retainAll(sorted.keySet());
        return trees;
    }

    private static Set<String> roots(Map<String, FileSpec> files, Pattern pattern) {
        return files.keySet().stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(path -> path.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Map<String, FileSpec> under(NavigableMap<String, FileSpec> files, String root) {
        return files.subMap(root + "/", root + (char) ('/' + 1));
    }

    /** Empty if the folder's files have already gone with a tree above it. */
    private static Optional<Map<String, FileSpec>> move(
            NavigableMap<String, FileSpec> files, String root, Function<String, Optional<String>> placed) {
        Map<String, FileSpec> tree = new TreeMap<>();
        for (String path : List.copyOf(under(files, root).keySet())) {
            placed.apply(path.substring(root.length())).ifPresent(target -> tree.put(target, files.remove(path)));
        }
        return Optional.of(tree).filter(found -> !found.isEmpty());
    }
}
