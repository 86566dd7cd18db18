package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Writes TriG, which without named graphs is Turtle. Neighbours share their graph, subject and
 * predicate, and the document is complete after every batch.
 */
final class BlockWriter implements BatchWriter {
  private static final int MAX_PREFIXES = 1024;

  private final TextBuffer text = new TextBuffer();
  private final OutputStream out;
  private Map<String, String> declared = Map.of();

  BlockWriter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    text.clear();
    Map<String, String> before = declared;
    try {
      batch.prefixes().forEach(this::declare);
      Quad previous = null;
      for (Quad quad : batch.quads()) {
        statement(previous, quad);
        previous = quad;
      }
      if (previous != null) {
        endGraph(previous);
      }
    } catch (RdfException e) {
      declared = before;
      text.usePrefixes(before);
      throw e;
    }
    text.writeTo(out);
  }

  /** Prefixes are only for display, so one that Turtle cannot spell is left out. */
  private void declare(String name, String namespace) {
    boolean spellable =
        (name.isEmpty() || (Character.isLetter(name.charAt(0)) && BlankLabels.isName(name, 0)))
            && TermRules.hasScheme(namespace)
            && !TermRules.hasLoneSurrogate(namespace);
    if (spellable && declared.size() < MAX_PREFIXES && !namespace.equals(declared.get(name))) {
      declared = new LinkedHashMap<>(declared);
      declared.put(name, namespace);
      text.ascii("@prefix ").ascii(name).ascii(": ").fullIri(namespace).ascii(" .\n");
      text.usePrefixes(declared);
    }
  }

  private void statement(@Nullable Quad previous, Quad quad) {
    TextBuffer.check(quad);
    if (previous == null || !previous.getGraph().equals(quad.getGraph())) {
      if (previous != null) {
        endGraph(previous);
      }
      if (!quad.isDefaultGraph()) {
        text.term(quad.getGraph()).ascii(" {\n");
      }
      subjectAndPredicate(quad);
    } else if (!previous.getSubject().equals(quad.getSubject())) {
      text.ascii(" .\n");
      subjectAndPredicate(quad);
    } else if (!previous.getPredicate().equals(quad.getPredicate())) {
      text.ascii(" ;\n    ").term(quad.getPredicate());
    } else {
      text.ascii(" ,");
    }
    text.ascii(' ').term(quad.getObject());
  }

  private void subjectAndPredicate(Quad quad) {
    text.ascii(quad.isDefaultGraph() ? "" : "  ");
    text.term(quad.getSubject()).ascii(' ').term(quad.getPredicate());
  }

  private void endGraph(Quad last) {
    text.ascii(last.isDefaultGraph() ? " .\n" : " .\n}\n");
  }
}
