package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Frames.frame;
import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.ForeignStreamException;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfColumn;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers tell bare from delimited, though a frame's first tag is also a valid length. */
class FramingTest {
  private static final List<JellyOptions> LAYOUTS =
      List.of(JellyOptions.columns(), JellyOptions.rows());

  @Test
  void framesAndRowsOfEverySmallLength() throws IOException {
    for (String layout : List.of(Frames.COLUMNS, Frames.ROWS)) {
      for (int length = 0; length < 140; length++) {
        String name = "n".repeat(length);
        byte[] frame = frame("rows { options { stream_name: '" + name + "' " + layout + "} }");
        for (byte[] input : List.of(frame, delimited(frame), delimited(frame, frame))) {
          JellyReader reader = new JellyReader(new ByteArrayInputStream(input), "");
          assertThat(reader.next().quads()).isEmpty();
          assertEquals(name, reader.options().streamName());
          assertThat(new RecordDecoder().decode(input).quads()).isEmpty();
        }
      }
    }
  }

  @Test
  void recordsOfEverySmallLength() throws IOException {
    for (JellyOptions options : LAYOUTS) {
      for (int length = 0; length < 140; length++) {
        RdfBatch batch = batch(quad(blank("s"), iri("p"), string("v".repeat(length))));
        byte[] bare = new RecordEncoder(options).encode(batch);
        for (byte[] input : List.of(bare, delimited(bare), delimited(new byte[0], bare))) {
          assertEquals(batch, new RecordDecoder().decode(input));
          assertEquals(batch, Frames.readAll(input));
        }
      }
    }
  }

  /** Offsets of three bytes make the mark 0x12 bytes long, which is also a tag. */
  @Test
  void dependentFramesWithOffsetsOfEveryWidth() {
    SharedTables tables = FuzzSeeds.TABLES;
    KnownTables known = new KnownTables(tables.toBytes());
    RecordEncoder encoder = new RecordEncoder(tables.options());
    RecordDecoder decoder = new RecordDecoder();
    for (int bits = 0; bits < 63; bits += 7) {
      for (int length = 0; length < 140; length++) {
        RdfBatch batch = batch(quad(blank("s"), iri("p"), string("v".repeat(length))));
        byte[] bare = encoder.encode(batch, new StoredTables(tables, 1L << bits), false);
        assertEquals(batch, decoder.decode(bare, known));
        assertEquals(batch, decoder.decode(delimited(bare), known));
      }
    }
  }

  /** Another writer's stream, one frame in each record. Bare ones start with the tag 0x12. */
  @Test
  void laterFramesOfARunningStream() throws IOException {
    // Its first 19 bytes also look like a delimited frame that starts with metadata.
    String lookalike =
        "127a082432261a243708404a04273a08392056070a133f4c2539391d39141b151a2101553d391642581406103a"
            + "261a241808365f3b033c4e455807564b562c630b4635303d522b495a48263d282b252d3919364242261a"
            + "24062d60510f23251e13375f0a46551b221143103c581e0e4606423e1032323644320b4a57";
    checkContinuation(RdfStreamFrame.parseFrom(HexFormat.of().parseHex(lookalike)));
    Seeds.forEach(
        3_000,
        random -> {
          // 36 statements make a batch of 0x7A bytes, and that length is also a tag.
          int rows = random.nextInt(10) == 0 ? 1 + random.nextInt(40) : 36;
          Supplier<RdfColumn> column =
              () ->
                  RdfColumn.newBuilder()
                      .addAllNameIds(random.ints(rows, 1, 100).boxed().toList())
                      .build();
          RdfStreamFrame.Builder later = RdfStreamFrame.newBuilder();
          later
              .getColumnsBuilder()
              .setRowCount(rows)
              .setSubjects(column.get())
              .setPredicates(column.get())
              .setObjects(column.get());
          checkContinuation(later.build());
        });
  }

  private static void checkContinuation(RdfStreamFrame later) throws IOException {
    RdfStreamFrame.Builder first =
        RdfStreamFrame.parseFrom(frame(Frames.options(Frames.COLUMNS))).toBuilder();
    first
        .getColumnsBuilder()
        .addNamesBuilder()
        .addAllValues(IntStream.range(0, 100).mapToObj(i -> "n" + i).toList());
    RdfBatch expected = ModelStream.read(List.of(first.build(), later));
    byte[] bare = later.toByteArray();
    for (byte[] record : List.of(bare, delimited(bare))) {
      FrameDecoder decoder = new FrameDecoder("");
      decoder.decode(first.build().toByteArray());
      JellyReader reader = new JellyReader(new ByteArrayInputStream(record), decoder);
      assertSameStatements(expected, reader.next());
      assertThat(reader.next()).isNull();
      assertThatThrownBy(() -> new RecordDecoder().decode(record))
          .isInstanceOf(ForeignStreamException.class);
    }
  }

  @Test
  void anErrorsPositionCountsFromTheStartOfTheFile() {
    byte[] sound = delimited(frame(Frames.options(Frames.COLUMNS)));
    byte[] file = Frames.concat(sound, sound, new byte[] {1, 0});
    Frames.assertRefused(() -> Frames.read(file), "(at byte " + file.length + ")");
  }

  @Test
  void aStreamStaysRefusedAfterDamage() {
    FrameDecoder decoder = new FrameDecoder("");
    byte[] sound = frame(Frames.options(Frames.COLUMNS));
    Frames.assertRefused(() -> decoder.decode(new byte[] {0}), "number 0");
    Frames.assertRefused(() -> decoder.decode(sound), "earlier frame");
  }

  @ParameterizedTest
  @CsvSource({
    "1e, wire type 6",
    "1c, wire type 4",
    "1b, ends inside",
    "18ffffffffffffffffffff01, longer than ten",
    "0affffffff0f, cut short",
    "1900, cut short"
  })
  void bytesThatAreNoProtobuf(String hex, String cause) {
    Frames.assertRefused(() -> new FrameDecoder("").decode(HexFormat.of().parseHex(hex)), cause);
  }

  /** A stray byte, an overlong form, a surrogate, and a character that is cut short. */
  @ParameterizedTest
  @ValueSource(strings = {"41ff41", "e08080", "eda080", "41e8aa"})
  void stringsThatAreNoUtf8(String hex) {
    for (JellyOptions options : LAYOUTS) {
      for (Node term :
          List.of(
              iri("urn:qqq"),
              iri("qqq/a"),
              blank("qqq"),
              string("qqq"),
              typed("qqq", "urn:t"),
              typed("", "urn:qqq"),
              tagged("qqq", "en", null),
              tagged("", "qqq", null))) {
        byte[] sound = new RecordEncoder(options).encode(batch(quad(Terms.S, Terms.P, term)));
        HexFormat format = HexFormat.of();
        byte[] damaged = format.parseHex(format.formatHex(sound).replace("717171", hex));
        Frames.assertRefused(() -> new RecordDecoder().decode(damaged), "UTF-8");
      }
    }
  }
}
