package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.BatchCutter;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Gives a dataset as the file source has it: parsed from text and cut, with no Jena nodes. */
public final class ParsedBatches {
  private final byte[] text;

  public ParsedBatches(Dataset dataset) {
    text = RdfOutput.toBytes(RdfSyntax.NQUADS, RdfBatch.of(dataset.quads()));
  }

  /** Parses the text anew, so that no batch holds what an earlier use has left in it. */
  public List<RdfBatch> records(int size) {
    List<RdfBatch> records = new ArrayList<>();
    BatchCutter cutter = new BatchCutter(size, Integer.MAX_VALUE, records::add);
    try {
      RdfInput.of(RdfSyntax.NQUADS).keepingLabels().parse(new ByteArrayInputStream(text), cutter);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cutter.flush();
    return records;
  }
}
