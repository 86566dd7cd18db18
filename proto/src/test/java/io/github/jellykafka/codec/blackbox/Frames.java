package io.github.jellykafka.codec.blackbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Makes frames from protobuf's text format, and moves between frames, files and batches. */
final class Frames {
  /** Options of columns and of rows, to be closed by {@link #options}. */
  static final String COLUMNS = "version: 3 physical_type: 2 max_name_table_size: 128";

  static final String ROWS = "version: 2 physical_type: 1 max_name_table_size: 8";

  private Frames() {}

  static byte[] frame(String text) {
    RdfStreamFrame.Builder frame = RdfStreamFrame.newBuilder();
    try {
      TextFormat.merge(text, frame);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return frame.build().toByteArray();
  }

  /** A row of options with small prefix and datatype tables. A later field replaces an earlier. */
  static String options(String fields) {
    return "rows { options { max_prefix_table_size: 4 max_datatype_table_size: 4 " + fields + "}} ";
  }

  static byte[] delimited(byte[]... frames) {
    return delimited(List.of(frames));
  }

  static byte[] delimited(List<byte[]> frames) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (byte[] frame : frames) {
      out.writeBytes(varint(frame.length));
      out.writeBytes(frame);
    }
    return out.toByteArray();
  }

  static byte[] varint(long value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
    return out.toByteArray();
  }

  static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** The frames of a delimited stream, as the generated classes read them. */
  static List<RdfStreamFrame> parse(byte[] file) throws IOException {
    List<RdfStreamFrame> frames = new ArrayList<>();
    InputStream in = new ByteArrayInputStream(file);
    while (in.available() > 0) {
      frames.add(RdfStreamFrame.parseDelimitedFrom(in));
    }
    return frames;
  }

  /** What the codec reads from a file: a batch for each frame, with labels as they are. */
  static List<RdfBatch> read(byte[] file) throws IOException {
    List<RdfBatch> batches = new ArrayList<>();
    try (JellyReader reader = new JellyReader(new ByteArrayInputStream(file), "")) {
      for (RdfBatch batch = reader.next(); batch != null; batch = reader.next()) {
        batches.add(batch);
      }
    }
    return batches;
  }

  static RdfBatch readAll(byte[] file) throws IOException {
    return Terms.joined(read(file));
  }

  /** What the codec reads from a stream of frames in text format. */
  static RdfBatch readText(String... frames) throws IOException {
    return readAll(delimited(Arrays.stream(frames).map(Frames::frame).toList()));
  }

  static byte[] write(JellyOptions options, List<RdfBatch> batches) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JellyWriter writer = new JellyWriter(out, options)) {
      for (RdfBatch batch : batches) {
        writer.write(batch);
      }
    }
    return out.toByteArray();
  }

  /** Asserts that the call raises the codec's exception, with this cause and a position. */
  static void assertRefused(ThrowingCallable call, String cause) {
    assertThatThrownBy(call)
        .isInstanceOf(JellyException.class)
        .hasMessageContaining(cause)
        .hasMessageContaining("at byte ");
  }
}
