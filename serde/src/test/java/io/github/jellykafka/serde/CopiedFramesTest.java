package io.github.jellykafka.serde;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** A Jelly file takes dependent frames as they are, and must read as if they had been encoded. */
class CopiedFramesTest {
  private final Rig rig = new Rig();
  private final JellyDeserializer reader = rig.reader();

  @Test
  void oneWritersFramesAreCopied() throws IOException {
    List<byte[]> records = records(i -> 0);
    byte[] last = records.get(records.size() - 1);

    byte[] file = file(records, JellyOptions.columns(), true);

    assertThat(file).endsWith(Arrays.copyOfRange(last, 18, last.length));
    assertThat(quads(file)).isEqualTo(quads(records));
  }

  @Test
  void writersThatTakeTurnsNeitherMixTheirTablesNorSwellTheFile() throws IOException {
    Random random = new Random(3);
    List<byte[]> records = records(i -> random.nextInt(3));

    byte[] file = file(records, JellyOptions.columns(), true);

    assertThat(quads(file)).isEqualTo(quads(records));
    assertThat((double) file.length)
        .isLessThan(1.02 * file(records, JellyOptions.columns(), false).length);
  }

  @Test
  void aFileWithOtherOptionsGetsNoCopy() throws IOException {
    List<byte[]> records = records(i -> 0);
    for (JellyOptions options :
        List.of(JellyOptions.rows(), JellyOptions.columns().withTables(128, 0, 8))) {
      assertThat(file(records, options, true)).isEqualTo(file(records, options, false));
    }
  }

  @Test
  void aFrameWhoseFirstEntryDoesNotStateItsIdIsNotCopied() throws IOException {
    SharedTables empty = new SharedTables(JellyOptions.columns(), List.of(), List.of(), List.of());
    rig.stored.put(empty.hash(), empty.toBytes());
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    List<byte[]> records = new ArrayList<>();
    for (int i = 100; i < 999; i++) {
      Node iri = NodeFactory.createURI("name" + i);
      RdfBatch batch = RdfBatch.of(List.of(Quad.create(null, iri, iri, iri)));
      String frame =
          new String(encoder.encode(batch, new StoredTables(empty, 0), false), ISO_8859_1);
      assertThat(frame).contains("\10\1\22\7name");
      records.add(frame.replace("\10\1\22\7name", "\10\0\22\7name").getBytes(ISO_8859_1));
    }

    assertThat(quads(file(records, JellyOptions.columns(), true))).isEqualTo(quads(records));
  }

  private List<byte[]> records(IntUnaryOperator writerOf) {
    List<JellySerializer> writers = List.of(rig.writer(), rig.writer(), rig.writer());
    List<byte[]> records = new ArrayList<>();
    for (int i = 0; i < 1_000; i++) {
      int writer = writerOf.applyAsInt(i);
      records.add(writers.get(writer).serialize("t", Readings.of(writer, i, 40)));
    }
    return records;
  }

  private byte[] file(List<byte[]> records, JellyOptions options, boolean keep) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JellyWriter out = new JellyWriter(bytes, options)) {
      for (byte[] record : records) {
        out.write(keep ? reader.deserializeKeeping("t", record) : reader.deserialize("t", record));
      }
    }
    return bytes.toByteArray();
  }

  private List<Quad> quads(List<byte[]> records) {
    return records.stream().flatMap(r -> reader.deserialize("t", r).quads().stream()).toList();
  }

  private static List<Quad> quads(byte[] file) throws IOException {
    List<Quad> quads = new ArrayList<>();
    try (JellyReader in = new JellyReader(new ByteArrayInputStream(file), "")) {
      for (RdfBatch batch = in.next(); batch != null; batch = in.next()) {
        quads.addAll(batch.quads());
      }
    }
    return quads;
  }
}
