package io.github.jellykafka.benchmarks.formats;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.function.Supplier;
import org.apache.jena.sparql.core.Quad;

/** A way to turn records into bytes and back. Each writer and reader starts with no state. */
public record Format(Supplier<Writer> writers, Supplier<Reader> readers) {
  /** Writes the records of one partition, in order. */
  @FunctionalInterface
  public interface Writer {
    byte[] write(RdfBatch batch);
  }

  /** Reads the records of one partition, in order. */
  @FunctionalInterface
  public interface Reader {
    List<Quad> read(byte[] record);
  }

  public Writer writer() {
    return writers.get();
  }

  public Reader reader() {
    return readers.get();
  }

  /** The records as a new writer writes them. */
  public List<byte[]> writeAll(List<RdfBatch> records) {
    return records.stream().map(writer()::write).toList();
  }

  /** Requires a new reader to get these very records from the bytes. */
  public void check(Object contender, List<RdfBatch> sent, List<byte[]> arrived) {
    check(contender, reader(), sent, arrived);
  }

  /** Requires a reader to get these very records from the bytes. */
  public static void check(
      Object contender, Reader reader, List<RdfBatch> sent, List<byte[]> arrived) {
    Arrival.checkCount(contender, sent.size(), arrived.size());
    for (int i = 0; i < sent.size(); i++) {
      Arrival.check(contender, sent.get(i).quads(), reader.read(arrived.get(i)));
    }
  }
}
