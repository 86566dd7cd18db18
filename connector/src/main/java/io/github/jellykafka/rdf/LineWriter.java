package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.jena.sparql.core.Quad;

/** Writes N-Quads, which without named graphs is N-Triples. */
final class LineWriter implements BatchWriter {
  private final TextBuffer text = new TextBuffer();
  private final OutputStream out;

  LineWriter(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    text.clear();
    for (Quad quad : batch.quads()) {
      TextBuffer.check(quad);
      text.term(quad.getSubject()).ascii(' ').term(quad.getPredicate()).ascii(' ');
      text.term(quad.getObject());
      if (batch.hasNamedGraphs() && !quad.isDefaultGraph()) {
        text.ascii(' ').term(quad.getGraph());
      }
      text.ascii(" .\n");
    }
    text.writeTo(out);
  }
}
