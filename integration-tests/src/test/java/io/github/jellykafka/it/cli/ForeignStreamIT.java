package io.github.jellykafka.it.cli;

import static io.github.jellykafka.it.cli.JellyKafka.call;
import static io.github.jellykafka.it.cli.JellyKafka.on;
import static io.github.jellykafka.it.cli.JellyKafka.quads;
import static io.github.jellykafka.it.cli.JellyKafka.readings;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import eu.neverblink.jelly.convert.jena.riot.JellyFormat;
import io.github.jellykafka.codec.internal.records.Frames;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics on which another library has kept one encoder running from record to record. */
class ForeignStreamIT {
  private static final String FIRST = readings(400);
  private static final String SECOND = readings(400).replace("example.org", "example.net");

  static {
    // Jelly-JVM's classes fail to load if they are the first to start Jena.
    JenaSystem.init();
  }

  private final Topics topics = Topics.shared();
  private final String topic = topics.create("foreign", 2);

  @TempDir Path folder;

  @Test
  void eachPartitionIsAStreamWhoseBlankNodesSpanItsRecords() throws IOException {
    send(0, framesOfJellyJvm(FIRST));
    List<byte[]> delimited = new ArrayList<>();
    for (byte[] frame : framesOfJellyJvm(SECOND)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      CodedOutputStream out = CodedOutputStream.newInstance(bytes);
      out.writeByteArrayNoTag(frame);
      out.flush();
      delimited.add(bytes.toByteArray());
    }
    send(1, delimited);

    consume().succeeded();

    assertExported(FIRST, SECOND);
    assertThat(call("inspect", on(topic)).succeeded().out())
        .contains("standalone (1), foreign stream (");
  }

  @Test
  void readsTheColumnsOfPyjelly() throws IOException {
    Files.writeString(folder.resolve("in.nq"), FIRST);
    String script =
        """
        from rdflib import Dataset
        data = Dataset()
        data.parse("in.nq")
        data.serialize("out.jelly", format="jelly")
        """;
    Program.run(folder, Project.python(), "-c", script).succeeded();
    List<byte[]> frames = Frames.of(Files.readAllBytes(folder.resolve("out.jelly")));
    assertThat(frames).hasSizeGreaterThan(1);
    send(0, frames);

    consume().succeeded();

    assertExported(FIRST);
  }

  @Test
  void aSecondWriterIsRefusedUnlessTheUserVouchesForTheOrder() {
    send(0, framesOfJellyJvm(FIRST));
    send(0, framesOfJellyJvm(SECOND));

    consume().failed(1, "a second stream starts", "--one-writer");
    consume("--one-writer").succeeded();

    assertExported(FIRST, SECOND);
  }

  @Test
  void aStreamThatHasLostItsStartIsRefused() throws Exception {
    send(0, framesOfJellyJvm(FIRST));
    try (Admin admin = topics.broker().admin()) {
      admin
          .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(1)))
          .all()
          .get();
    }

    consume("--one-writer").failed(1, "offset 1", "the start of its stream is gone");
  }

  private Program.Result consume(String... options) {
    return call("consume", on(topic), "--to", folder.resolve("out.nq"), List.of(options));
  }

  private void assertExported(String... documents) {
    List<Quad> expected = new ArrayList<>();
    for (String document : documents) {
      expected.addAll(quads(document));
    }
    Rdf.assertIsomorphic(expected, Rdf.read(folder.resolve("out.nq")));
  }

  private void send(int partition, List<byte[]> frames) {
    topics.send(
        frames.stream()
            .map(f -> new ProducerRecord<byte[], byte[]>(topic, partition, null, f))
            .toList());
  }

  /**
   * Every stream labels its blank nodes alike, so those of two streams would merge if they could.
   */
  private static List<byte[]> framesOfJellyJvm(String nquads) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    StreamRDF writer = StreamRDFWriter.getWriterStream(bytes, JellyFormat.JELLY_SMALL_STRICT);
    RDFParser.fromString(nquads, Lang.NQUADS)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .toDatasetGraph()
        .find()
        .forEachRemaining(writer::quad);
    writer.finish();
    List<byte[]> frames = Frames.of(bytes.toByteArray());
    assertThat(frames).hasSizeGreaterThan(2);
    return frames;
  }
}
