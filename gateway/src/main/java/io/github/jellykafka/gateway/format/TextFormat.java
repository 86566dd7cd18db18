package io.github.jellykafka.gateway.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;

/** N-Quads or TriG. A mark is a comment line. */
record TextFormat(RdfSyntax syntax) implements Format {
  @Override
  public List<byte[]> write(RdfBatch batch, Mark mark) {
    return List.of(RdfOutput.toBytes(syntax, batch), ("# " + mark.json() + "\n").getBytes(UTF_8));
  }
}
