package io.github.jellykafka.benchmarks.data;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;

/** The prefixes that the author of a Turtle file would declare. */
public final class Namespaces {
  private static final int PREFIXES = 20;

  private Namespaces() {}

  /** Names for the namespaces that the dataset uses most. */
  public static Map<String, String> commonIn(Dataset dataset) {
    Map<String, Long> uses =
        dataset.quads().stream()
            .flatMap(quad -> Stream.of(quad.getSubject(), quad.getPredicate(), quad.getObject()))
            .map(node -> node.isLiteral() ? node.getLiteralDatatypeURI() : iriOf(node))
            .map(iri -> iri.substring(0, 1 + Math.max(iri.lastIndexOf('/'), iri.lastIndexOf('#'))))
            .filter(namespace -> !namespace.isEmpty())
            .collect(Collectors.groupingBy(it -> it, TreeMap::new, Collectors.counting()));
    Map<String, String> prefixes = new LinkedHashMap<>();
    uses.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(PREFIXES)
        .forEachOrdered(entry -> prefixes.put("ns" + prefixes.size(), entry.getKey()));
    return prefixes;
  }

  private static String iriOf(Node node) {
    return node.isURI() ? node.getURI() : "";
  }
}
