package io.github.jellykafka.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Reads the RDF files of a directory. */
public final class Corpus {
  private Corpus() {}

  /** The files whose extension names an RDF syntax, in the order of their names. */
  public static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> RdfSyntax.byFileName(file.getFileName().toString()).isPresent())
          .sorted()
          .toList();
    }
  }

  /** A file's name without its extensions. */
  public static String nameOf(Path file) {
    return file.getFileName().toString().replaceFirst("(?<=.)\\..*", "");
  }

  /** Streams a file's statements, in the syntax that its name says. */
  public static void parse(Path file, Consumer<Quad> sink) throws IOException {
    RdfInput.of(RdfSyntax.byFileName(file.getFileName().toString()).orElseThrow())
        .withBase("https://example.org/")
        .keepingLabels()
        .parse(file, (RdfBatch batch) -> batch.quads().forEach(sink));
  }

  /**
   * The start of a file, with blank node labels as long as Jena's parsers make them. Statements
   * whose object has a base direction are left out, since Jelly-JVM 3 cannot carry them.
   */
  public static Dataset read(Path file, int statements) throws IOException {
    String name = nameOf(file);
    Map<Node, Node> labels = new HashMap<>();
    RecentNodes recent = new RecentNodes();
    UnaryOperator<Node> relabel =
        node ->
            node.isBlank()
                ? labels.computeIfAbsent(node, n -> blank(name, labels.size()))
                : recent.share(node);
    List<Quad> quads = new ArrayList<>();
    try {
      parse(
          file,
          quad -> {
            if (quads.size() == statements) {
              throw new Enough();
            }
            if (!hasDirection(quad.getObject())) {
              quads.add(BlankNodes.mapTerms(quad, relabel));
            }
          });
    } catch (Enough enough) {
      return new Dataset(name, quads);
    }
    if (quads.isEmpty()) {
      throw new IOException(file + " holds no statements");
    }
    return new Dataset(name, quads);
  }

  private static boolean hasDirection(Node object) {
    return object.isTripleTerm()
        ? hasDirection(object.getTriple().getObject())
        : object.isLiteral() && object.getLiteralBaseDirection() != null;
  }

  private static Node blank(String dataset, int number) {
    UUID id = UUID.nameUUIDFromBytes((dataset + number).getBytes(UTF_8));
    return NodeFactory.createBlankNode(id.toString().replace("-", ""));
  }

  /** Ends a parse early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
