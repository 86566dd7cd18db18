package io.github.jellykafka.benchmarks.codec;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;

/** Records and their bytes in one format, which have been checked to decode to those records. */
record Recording(
    Contender contender,
    Format format,
    List<RdfBatch> records,
    List<byte[]> values,
    long statements,
    long bytes) {

  static Recording of(Contender contender, Format format, List<RdfBatch> records) {
    List<byte[]> values = format.writeAll(records);
    format.check(contender, records, values);
    long bytes = values.stream().mapToLong(value -> value.length).sum();
    return new Recording(contender, format, records, values, Arrival.statements(records), bytes);
  }

  /** By how much bytes differ between passes: each record holds its tables' offset in the store. */
  static long drift(long bytes) {
    return bytes / 20;
  }

  /**
   * Writes the records again, and requires as many bytes as before, or nearly with shared tables.
   */
  void encode(Format.Writer writer) {
    long written = 0;
    for (RdfBatch batch : records) {
      written += writer.write(batch).length;
    }
    if (Math.abs(written - bytes) > (contender.keepsState() ? drift(bytes) : 0)) {
      throw new IllegalStateException(contender + " wrote " + bytes + " bytes, then " + written);
    }
  }

  /** Reads the bytes into Jena quads again, and requires as many as before. */
  void decode(Format.Reader reader) {
    long read = 0;
    for (byte[] value : values) {
      read += Arrival.touch(reader.read(value));
    }
    Arrival.checkCount(contender, statements, read);
  }
}
