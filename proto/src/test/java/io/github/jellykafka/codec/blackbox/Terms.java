package io.github.jellykafka.codec.blackbox;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;

/** Short ways to write statements, and to compare lists of them. */
final class Terms {
  static final Node S = iri("http://example.org/s");
  static final Node P = iri("http://example.org/p");
  static final Node O = iri("http://example.org/o");
  static final String XSD = "http://www.w3.org/2001/XMLSchema#";

  private Terms() {}

  static Node iri(String iri) {
    JenaSystem.init();
    return NodeFactory.createURI(iri);
  }

  static Node blank(String label) {
    return NodeFactory.createBlankNode(label);
  }

  static Node string(String text) {
    return NodeFactory.createLiteralString(text);
  }

  static Node typed(String text, String datatype) {
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(datatype);
    return NodeFactory.createLiteralDT(text, known != null ? known : new BaseDatatype(datatype));
  }

  /** The direction is "ltr", "rtl" or null. */
  static Node tagged(String text, String language, String direction) {
    return direction == null
        ? NodeFactory.createLiteralLang(text, language)
        : NodeFactory.createLiteralDirLang(text, language, direction);
  }

  static Node triple(Node subject, Node predicate, Node object) {
    return NodeFactory.createTripleTerm(subject, predicate, object);
  }

  /** This many triple terms, each the object of the next. */
  static Node nested(int depth) {
    Node term = O;
    for (int i = 0; i < depth; i++) {
      term = triple(S, P, term);
    }
    return term;
  }

  static Quad quad(Node subject, Node predicate, Node object) {
    return Quad.create(Quad.defaultGraphIRI, subject, predicate, object);
  }

  static RdfBatch batch(Quad... quads) {
    return RdfBatch.of(List.of(quads));
  }

  /** The statements with their blank nodes numbered in the order of first use. */
  static List<Quad> renamed(List<Quad> quads) {
    Map<Node, Node> names = new HashMap<>();
    UnaryOperator<Node> rename =
        node -> node.isBlank() ? names.computeIfAbsent(node, n -> blank("n" + names.size())) : node;
    return quads.stream().map(quad -> BlankNodes.mapTerms(quad, rename)).toList();
  }

  /** Compares in order, and reports only the first difference. */
  static void assertSameStatements(List<Quad> expected, List<Quad> actual) {
    for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
      if (!expected.get(i).equals(actual.get(i))) {
        assertEquals(expected.get(i), actual.get(i), "statement " + (i + 1));
      }
    }
    assertEquals(expected.size(), actual.size(), "the number of statements");
  }

  static void assertSameStatements(RdfBatch expected, RdfBatch actual) {
    assertSameStatements(expected.quads(), actual.quads());
    assertEquals(expected.prefixes(), actual.prefixes());
    assertEquals(expected.hasNamedGraphs(), actual.hasNamedGraphs(), "named graphs");
  }

  static RdfBatch joined(List<RdfBatch> batches) {
    List<Quad> quads = new ArrayList<>();
    Map<String, String> prefixes = new LinkedHashMap<>();
    for (RdfBatch batch : batches) {
      quads.addAll(batch.quads());
      prefixes.putAll(batch.prefixes());
    }
    return RdfBatch.of(quads, prefixes);
  }

  static List<RdfBatch> cut(List<Quad> quads, int size) {
    List<RdfBatch> batches = new ArrayList<>();
    for (int from = 0; from < quads.size(); from += size) {
      batches.add(RdfBatch.of(quads.subList(from, Math.min(quads.size(), from + size))));
    }
    return batches;
  }
}
