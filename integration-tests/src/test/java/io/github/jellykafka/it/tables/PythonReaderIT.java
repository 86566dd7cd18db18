package io.github.jellykafka.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.it.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Python example, written from docs/record-format.md alone, reads what a writer sent. */
class PythonReaderIT {
  private record Outcome(int exitCode, String output, String errors) {}

  @TempDir Path folder;

  @Test
  void readsEveryRecordAloneInAnyOrder() throws Exception {
    Channel channel = Channel.create(1);
    Map<ByteString, RdfBatch> records = partition(channel);
    List<byte[]> tables =
        channel.topics().read(channel.tables()).stream().map(ConsumerRecord::value).toList();
    // At this offset the mark is as long as a tag's value, which misleads some Jelly readers.
    StoredTables far = new StoredTables(StreamDecoder.readTables(tables.get(0)), 20_000);
    RdfBatch reading = Readings.batch(1);
    records.put(
        ByteString.copyFrom(new RecordEncoder(far.tables().options()).encode(reading, far, false)),
        reading);
    RdfBatch simple = reading.withQuads(reading.quads().subList(0, 6));
    records.put(ByteString.copyFrom(new RecordEncoder(JellyOptions.rows()).encode(simple)), simple);
    records.put(ByteString.EMPTY, RdfBatch.of(List.of()));
    List<ByteString> shuffled = new ArrayList<>(records.keySet());
    Collections.shuffle(shuffled, new Random(1));

    Outcome outcome = run(shuffled.stream().map(ByteString::toByteArray).toList(), tables);

    assertPrinted(shuffled.stream().map(records::get).toList(), outcome);
  }

  @Test
  void oneWritersPartitionIsAJellyStream() throws Exception {
    Map<ByteString, RdfBatch> records = partition(Channel.create(1));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(stream);
    // The example hands whatever starts with an empty frame to pyjelly as it is.
    out.writeByteArrayNoTag(new byte[0]);
    for (ByteString record : records.keySet()) {
      if (record.byteAt(0) == 0) {
        out.writeRawBytes(record);
      } else {
        out.writeBytesNoTag(record);
      }
    }
    out.flush();

    assertPrinted(List.copyOf(records.values()), run(List.of(stream.toByteArray()), List.of()));
  }

  @Test
  void stopsAtARecordWhoseTablesItLacks() throws Exception {
    SharedTables tables =
        new SharedTables(JellyOptions.columns(), List.of("urn:a"), List.of(), List.of());
    StoredTables stored = new StoredTables(tables, 0);
    byte[] record = new RecordEncoder(tables.options()).encode(Readings.batch(0), stored, false);

    Outcome outcome = run(List.of(record), List.of());

    assertEquals(1, outcome.exitCode());
    assertThat(outcome.output()).isEmpty();
    assertThat(outcome.errors()).contains(stored.reference().key());
  }

  /** A partition with two sets of tables, and a record of several frames among dependent ones. */
  private static Map<ByteString, RdfBatch> partition(Channel channel) {
    Project.python();
    List<Quad> many = new ArrayList<>();
    LongStream.range(0, 1_700).forEach(id -> many.addAll(Readings.batch(id).quads()));
    RdfBatch large = RdfBatch.of(many);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      writer.send(0, 0, 20);
      writer.producer.flush();
      byte[] value = writer.serializer.serialize(channel.partition(0), large);
      channel.topics().sendValues(channel.data(), List.of(value));
      assertThat(writer.send(0, 0, 2)).containsExactly(RecordKind.KEY_FRAME, RecordKind.DEPENDENT);
      writer.learn(0, 1);
      writer.send(0, 1, 20);
    }
    Map<ByteString, RdfBatch> records = new LinkedHashMap<>();
    for (ConsumerRecord<byte[], byte[]> record : channel.log()) {
      boolean several = record.value()[0] == 0;
      records.put(
          ByteString.copyFrom(record.value()),
          several ? large : Readings.batch(Readings.idOf(record)));
    }
    return records;
  }

  private static void assertPrinted(List<RdfBatch> expected, Outcome outcome) {
    assertEquals(0, outcome.exitCode(), outcome.errors());
    List<Quad> printed = new ArrayList<>();
    RDFParser.fromString(outcome.output(), Lang.NQUADS)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .parse(
            new StreamRDFBase() {
              @Override
              public void quad(Quad quad) {
                printed.add(quad);
              }
            });
    int from = 0;
    for (RdfBatch batch : expected) {
      assertEquals(batch.quads(), RdfBatch.of(printed.subList(from, from + batch.size())).quads());
      from += batch.size();
    }
    assertEquals(from, printed.size());
  }

  private Outcome run(List<byte[]> records, List<byte[]> tables) throws Exception {
    Path example = Project.root().resolve("examples/python/read_record.py");
    List<String> command = new ArrayList<>(List.of(Project.python(), example.toString()));
    addFiles(records, command);
    if (!tables.isEmpty()) {
      command.add("--tables");
      addFiles(tables, command);
    }
    Path errors = folder.resolve("errors");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output, Files.readString(errors));
  }

  private void addFiles(List<byte[]> values, List<String> command) throws IOException {
    for (byte[] value : values) {
      String name = String.valueOf(command.size());
      Files.write(folder.resolve(name), value);
      command.add(name);
    }
  }
}
