package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.nodes.NodePacker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/** Gathers what one of Jena's parsers finds into packed batches. */
final class QuadPacker extends StreamRDFBase {
  /** About what a term takes in a batch, besides its text. */
  private static final long TERM_BYTES = 20;

  private final Consumer<RdfBatch> consumer;
  private final List<Quad> quads = new ArrayList<>();
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private long bytes;

  QuadPacker(Consumer<RdfBatch> consumer) {
    this.consumer = consumer;
  }

  @Override
  public void triple(Triple triple) {
    quad(Quad.create(Quad.defaultGraphIRI, triple));
  }

  @Override
  public void quad(Quad quad) {
    Node graph = quad.getGraph();
    boolean named = graph != null && !Quad.isDefaultGraph(graph);
    quads.add(named ? quad : Quad.create(Quad.defaultGraphIRI, quad.asTriple()));
    grow(size(quad.asTriple()) + (named ? size(graph) : 0));
  }

  @Override
  public void prefix(String name, String iri) {
    if (TermRules.hasLoneSurrogate(name + ' ' + iri)) {
      return;
    }
    // A batch's prefixes count as declared before its first statement.
    if (!quads.isEmpty() || prefixes.containsKey(name)) {
      flush();
    }
    prefixes.put(name, iri);
    grow(TERM_BYTES + name.length() + iri.length());
  }

  /** Hands over what has been gathered, if anything. */
  void flush() {
    if (quads.isEmpty() && prefixes.isEmpty()) {
      return;
    }
    Quad[] all = quads.toArray(Quad[]::new);
    Map<String, String> declared = new LinkedHashMap<>(prefixes);
    quads.clear();
    prefixes.clear();
    bytes = 0;
    RdfBatch batch;
    try {
      batch = RdfBatch.of(NodePacker.pack(all), declared);
    } catch (JellyException refused) {
      // One at a time, so that the statements before the bad one still arrive.
      for (Quad quad : all) {
        consumer.accept(RdfBatch.of(NodePacker.pack(new Quad[] {quad}), declared));
        declared.clear();
      }
      throw refused;
    }
    consumer.accept(batch);
  }

  private void grow(long more) {
    bytes += more;
    if (bytes >= Limits.BATCH_BYTES) {
      flush();
    }
  }

  private static long size(Triple triple) {
    return size(triple.getSubject()) + size(triple.getPredicate()) + size(triple.getObject());
  }

  private static long size(Node node) {
    if (node.isURI()) {
      return TERM_BYTES + node.getURI().length();
    }
    if (node.isLiteral()) {
      return TERM_BYTES
          + node.getLiteralLexicalForm().length()
          + node.getLiteralDatatypeURI().length();
    }
    if (node.isBlank()) {
      return TERM_BYTES + node.getBlankNodeLabel().length();
    }
    return node.isTripleTerm() ? size(node.getTriple()) : TERM_BYTES;
  }
}
