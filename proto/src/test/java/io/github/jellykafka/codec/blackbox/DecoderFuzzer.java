package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.nested;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.List;

/**
 * Jazzer's target: gives the same bytes to every way into the decoder. Each must refuse them with a
 * {@link JellyException} that has a position, or read what the model reads, in bounded memory.
 */
public final class DecoderFuzzer {
  /** Several times what the limits let an input of a few kilobytes allocate. */
  private static final long MOST_ALLOCATED = 1L << 30;

  /** The model is too slow for more. */
  private static final int MOST_COMPARED = 2_000;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final KnownTables KNOWN = new KnownTables(FuzzSeeds.TABLES.toBytes());
  private static final RdfBatch SOUND =
      batch(quad(blank("b"), Terms.P, typed("1", "urn:type")), quad(Terms.S, Terms.P, nested(2)));
  private static final byte[] SOUND_RECORD = dependent(SOUND);
  private static final byte[] MARK = dependentMark();

  // Reused as a deserializer reuses them, so that state left by one input meets the next.
  private static final RecordDecoder DECODER = new RecordDecoder();
  private static final RecordEncoder ENCODER = new RecordEncoder(JellyOptions.columns());

  private DecoderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    asRecord(input);
    asDependentFrame(input);
    asStream(input);
    asTables(input);
    assertEquals(SOUND, DECODER.decode(SOUND_RECORD, KNOWN));
    assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED);
  }

  private static void asRecord(byte[] input) {
    RdfBatch batch;
    try {
      batch = DECODER.decode(input, KNOWN);
    } catch (JellyException e) {
      requirePosition(e);
      return;
    }
    assertEquals(DECODER.lastKind(), RecordInfo.of(input).kind());
    RdfBatch anchored = batch.anchoredAt("topic", 0, 0);
    if (anchored.size() <= MOST_COMPARED) {
      byte[] again;
      try {
        again = ENCODER.encode(anchored);
      } catch (JellyException e) {
        return; // Such as more datatypes in one statement than a table holds.
      }
      assertSameStatements(anchored, DECODER.decode(again));
    }
  }

  private static void asDependentFrame(byte[] input) {
    byte[] frame = Frames.concat(input, MARK);
    RdfBatch batch;
    try {
      batch = DECODER.decode(delimited(new byte[0], frame), KNOWN);
    } catch (JellyException e) {
      requirePosition(e);
      return;
    }
    if (DECODER.lastKind() == RecordKind.DEPENDENT) {
      compare(batch, delimited(FuzzSeeds.TABLES.toBytes(), frame));
    }
  }

  private static void asStream(byte[] input) throws IOException {
    // After an empty frame, nobody can take the input for a bare one.
    for (byte[] file : List.of(Frames.concat(new byte[1], input), delimited(new byte[0], input))) {
      try {
        compare(Frames.readAll(file), file);
      } catch (JellyException e) {
        requirePosition(e);
      }
    }
  }

  private static void asTables(byte[] input) {
    SharedTables tables;
    try {
      tables = StreamDecoder.readTables(input);
    } catch (JellyException e) {
      return;
    }
    assertEquals(tables.hash(), StreamDecoder.readTables(tables.toBytes()).hash());
  }

  private static void compare(RdfBatch actual, byte[] file) {
    if (actual.size() > MOST_COMPARED) {
      return;
    }
    List<RdfStreamFrame> frames;
    try {
      frames = Frames.parse(file);
    } catch (IOException e) {
      return; // The codec does not look inside what no statement uses.
    }
    RdfBatch expected = ModelStream.read(frames);
    assertSameStatements(renamed(expected.quads()), renamed(actual.quads()));
    assertEquals(expected.prefixes(), actual.prefixes());
  }

  private static void requirePosition(JellyException e) {
    if (!e.getMessage().contains("at byte ")) {
      throw new AssertionError("The message has no position", e);
    }
  }

  private static byte[] dependent(RdfBatch batch) {
    return new RecordEncoder(FuzzSeeds.TABLES.options())
        .encode(batch, new StoredTables(FuzzSeeds.TABLES, 0), false);
  }

  private static byte[] dependentMark() {
    try {
      return RdfStreamFrame.parseFrom(SOUND_RECORD).toBuilder()
          .clearColumns()
          .build()
          .toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
