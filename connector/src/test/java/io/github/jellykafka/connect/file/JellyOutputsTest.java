package io.github.jellykafka.connect.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.console.RdfFormatter;
import io.github.jellykafka.console.TopicDecoder;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.JellySerializer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Most records of a topic are secret, so its shared tables are too. What is made of the public
 * records must not show that.
 */
class JellyOutputsTest {
  private static final String TABLES = "memory://outputs";
  private static final Map<String, String> SETTINGS = Map.of("jelly.tables.topic", TABLES);
  private static final String SECRET = "secret";
  private static final List<ConsumerRecord<byte[], byte[]>> PUBLIC = new ArrayList<>();
  private static final List<Quad> STATEMENTS = new ArrayList<>();

  @BeforeAll
  static void writeTheTopic() {
    JellySerializer writer = new JellySerializer(SETTINGS);
    List<byte[]> keyFrames = new ArrayList<>();
    for (int offset = 0; offset < 240; offset++) {
      boolean secret = offset % 3 > 0;
      RdfBatch batch = batch(secret ? SECRET : "public", offset);
      byte[] value = writer.serialize("t", batch);
      if (!secret) {
        STATEMENTS.addAll(batch.quads());
        PUBLIC.add(new ConsumerRecord<>("t", 0, offset, null, value));
      }
      if (RecordInfo.of(value).kind() == RecordKind.KEY_FRAME) {
        keyFrames.add(value);
      }
    }
    assertThat(keyFrames).anyMatch(keyFrame -> text(keyFrame).contains(SECRET));
  }

  @Test
  void theFileSink(@TempDir Path directory) throws IOException {
    JellyConverter converter = converter(SETTINGS);
    try (SinkRun sink = new SinkRun(directory, "format=jelly", "roll.records=" + PUBLIC.size())) {
      for (var record : PUBLIC) {
        SchemaAndValue data = converter.toConnectData("t", record.value());
        sink.put(new SinkRecord("t", 0, null, null, data.schema(), data.value(), record.offset()));
      }
    }
    try (Stream<Path> files = Files.walk(directory)) {
      Path file = files.filter(it -> it.toString().endsWith(".jelly")).findFirst().orElseThrow();
      assertHoldsOnlyThePublicRecords(Files.readAllBytes(file));
    }
  }

  @Test
  void anExport() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (TopicDecoder decoder = new TopicDecoder(SETTINGS, false);
        RdfOutput output = RdfOutput.of(RdfSyntax.JELLY, file)) {
      for (var record : PUBLIC) {
        output.write(decoder.decode(record));
      }
    }
    assertHoldsOnlyThePublicRecords(file.toByteArray());
  }

  @Test
  void theConsoleFormatter() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (RdfFormatter formatter = new RdfFormatter()) {
      formatter.configure(Map.of("jelly.tables.topic", TABLES, "format", "jelly"));
      PUBLIC.forEach(record -> formatter.writeTo(record, new PrintStream(printed)));
    }
    assertHoldsOnlyThePublicRecords(printed.toByteArray());
  }

  @Test
  void documentsForOtherVendorsSinks() {
    JellyConverter converter =
        converter(Map.of("jelly.tables.topic", TABLES, "output.format", "jelly"));
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (var record : PUBLIC) {
      joined.writeBytes((byte[]) converter.toConnectData("t", record.value()).value());
    }
    assertHoldsOnlyThePublicRecords(joined.toByteArray());
  }

  @Test
  void recordsThatTheConverterCopiesToAnotherTopic() {
    JellyConverter converter = converter(SETTINGS);
    assertThat(PUBLIC)
        .map(record -> converter.fromConnectData("copy", null, record.value()))
        .anyMatch(copy -> RecordInfo.of(copy).kind() == RecordKind.KEY_FRAME)
        .noneMatch(copy -> text(copy).contains(SECRET));
  }

  private static void assertHoldsOnlyThePublicRecords(byte[] jelly) {
    assertThat(text(jelly).indexOf(SECRET)).as("where the output holds a secret").isNegative();
    assertThat(RdfInput.of(RdfSyntax.JELLY).read(jelly).quads()).isEqualTo(STATEMENTS);
  }

  private static JellyConverter converter(Map<String, String> settings) {
    JellyConverter converter = new JellyConverter();
    converter.configure(settings, false);
    return converter;
  }

  /** Large enough for the file sink to write it as a frame of its own. */
  private static RdfBatch batch(String kind, int offset) {
    String space = "https://" + kind + ".example/";
    return RdfBatch.of(
        IntStream.range(0, 1_000)
            .mapToObj(
                i ->
                    Quad.create(
                        Quad.defaultGraphIRI,
                        NodeFactory.createURI(space + "thing/" + offset),
                        NodeFactory.createURI("https://terms.example/" + i % 100 + "-property"),
                        NodeFactory.createURI(space + i % 5 + "-" + kind)))
            .toList());
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
