package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;

/**
 * Writes the XML and JSON syntaxes, whole and at the end. Each alters some RDF without a word, so
 * the document is read back before any of it is handed over.
 */
final class DocumentWriter implements BatchWriter {
  static {
    JenaSystem.init();
  }

  private static final Node ANY_BLANK = NodeFactory.createBlankNode("b");

  private final RdfSyntax syntax;
  private final OutputStream out;
  private final Set<Quad> quads = new LinkedHashSet<>();
  private final LineWriter dryRun = new LineWriter(OutputStream.nullOutputStream());

  DocumentWriter(RdfSyntax syntax, OutputStream out) {
    this.syntax = syntax;
    this.out = out;
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    dryRun.write(batch);
    for (Quad quad : batch.quads()) {
      Node object = quad.getObject();
      if (object.isTripleTerm()
          || (object.isLiteral() && object.getLiteralBaseDirection() != null)) {
        throw cannotHold("triple terms or base directions", object);
      }
    }
    quads.addAll(batch.quads());
  }

  @Override
  public void finish() throws IOException {
    byte[] document;
    List<Quad> readBack;
    try {
      document = document();
      readBack = RdfInput.of(syntax).read(document).quads();
    } catch (RuntimeException e) {
      throw new RdfException(syntax.id() + " cannot hold this RDF: " + RdfException.quote(e), e);
    }
    checkSame(quads, new LinkedHashSet<>(readBack));
    out.write(document);
  }

  private byte[] document() {
    if (syntax == RdfSyntax.TRIX) {
      return TrixText.of(quads);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DatasetGraph dataset = RdfBatch.of(List.copyOf(quads)).toDataset();
    switch (syntax) {
      case RDFXML -> RDFDataMgr.write(bytes, dataset.getDefaultGraph(), RDFFormat.RDFXML_PLAIN);
      case RDFJSON -> RDFDataMgr.write(bytes, dataset.getDefaultGraph(), RDFFormat.RDFJSON);
      default -> RDFDataMgr.write(bytes, dataset, RDFFormat.JSONLD11_PLAIN);
    }
    return bytes.toByteArray();
  }

  /** Writers rename blank nodes, so statements are counted with all of those as one. */
  private void checkSame(Collection<Quad> written, Collection<Quad> read) {
    Map<Quad, Integer> balance = new HashMap<>();
    written.forEach(quad -> balance.merge(unlabelled(quad), 1, Integer::sum));
    read.forEach(quad -> balance.merge(unlabelled(quad), -1, Integer::sum));
    balance.forEach(
        (quad, surplus) -> {
          if (surplus != 0) {
            throw cannotHold("this unchanged", quad.asTriple());
          }
        });
  }

  private static Quad unlabelled(Quad quad) {
    return BlankNodes.mapTerms(quad, node -> node.isBlank() ? ANY_BLANK : node);
  }

  private RdfException cannotHold(String kind, Object example) {
    return new RdfException(
        syntax.id() + " cannot hold " + kind + ": " + RdfException.quote(example));
  }
}
