package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** Writes N-Quads, which without named graphs is N-Triples. */
final class LineWriter implements BatchWriter {
  private final TextBuffer text = new TextBuffer();
  private final OutputStream out;

  LineWriter(OutputStream out) {
    this.out = out;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A subject that is only equal is spelled again.
  public void write(RdfBatch batch) throws IOException {
    text.clear();
    Node subject = null;
    int subjectStart = 0;
    int subjectEnd = 0;
    for (Quad quad : batch.quads()) {
      TextBuffer.check(quad);
      if (quad.getSubject() == subject) {
        text.repeat(subjectStart, subjectEnd);
      } else {
        subject = quad.getSubject();
        subjectStart = text.size();
        subjectEnd = text.term(subject).ascii(' ').size();
      }
      text.term(quad.getPredicate()).ascii(' ');
      text.term(quad.getObject());
      if (batch.hasNamedGraphs() && !quad.isDefaultGraph()) {
        text.ascii(' ').term(quad.getGraph());
      }
      text.ascii(" .\n");
    }
    text.writeTo(out);
  }
}
