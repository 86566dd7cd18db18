package io.github.jellykafka.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.streams.JellyStreams;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Applications whose input comes from other writers. Only a real broker restores a table. */
class ForeignRecordsIT {
  private static final Consumed<String, String> TEXT =
      Consumed.with(Serdes.String(), Serdes.String());

  private final Topics topics = Topics.shared();
  private final String id = Cluster.unique("app");
  private final String in = topics.create("in", 1);
  private final String out = topics.create("out", 1);

  @TempDir Path state;

  @Test
  void lookUpsInAGlobalTableAgreeAndRowsShareNoBlankNode() {
    String rows = topics.create("rows", 1);
    topics.send(List.of(foreign(rows, "one"), foreign(rows, "two")));
    topics.send(Stream.of("one", "two", "one").map(key -> text(in, key, "?")).toList());

    try (App app =
        start(
            "state",
            (builder, config) ->
                builder.stream(in, TEXT)
                    .join(
                        builder.<String, RdfBatch>globalTable(rows),
                        (key, question) -> key,
                        (question, row) -> row)
                    .to(out, Produced.with(Serdes.String(), JellySerdes.batch(config))))) {
      app.await(() -> topics.read(out).size() == 3);
    }

    List<Node> nodes = subjects();
    assertThat(nodes.get(0)).isEqualTo(nodes.get(2)).isNotEqualTo(nodes.get(1));
  }

  @Test
  void aForeignKeyJoinKeepsTheResultOfARowThatWasRestoredFromItsSourceTopic() {
    String notes = topics.create("notes", 1);
    BiConsumer<StreamsBuilder, Properties> join =
        (builder, config) ->
            builder
                .<String, RdfBatch>table(in)
                .join(builder.table(notes, TEXT), row -> "note", (row, note) -> row)
                .toStream()
                .to(out, Produced.with(Serdes.String(), JellySerdes.batch(config)));
    topics.send(List.of(foreign(in, "row")));

    for (String run : List.of("first", "restored")) {
      int results = topics.read(out).size();
      topics.send(List.of(text(notes, "note", run)));
      try (App app = start(run, join)) {
        app.await(() -> topics.read(out).size() > results);
      }
    }

    assertThat(subjects().stream().distinct()).hasSize(1);
  }

  @Test
  void theContentTypeOfTextLeavesItsJellyAndStaysOnASiblingBranch() {
    String copy = topics.create("copy", 1);
    ProducerRecord<byte[], byte[]> turtle = text(in, "key", Readings.turtle(1));
    turtle.headers().add("content-type", "text/turtle".getBytes(UTF_8)).add("trace", new byte[1]);
    topics.send(List.of(turtle));

    try (App app =
        start(
            "state",
            (builder, config) -> {
              KStream<String, String> texts = builder.stream(in, TEXT);
              KStream<String, RdfBatch> parsed =
                  texts.mapValues(text -> RdfBatch.of(Rdf.parse(text, Lang.TURTLE)));
              parsed.to(out);
              parsed.to(out, JellyStreams.produced(Serdes.String(), JellySerdes.batch(config)));
              texts.to(copy, Produced.with(Serdes.String(), Serdes.String()));
            })) {
      app.await(() -> topics.read(out).size() == 2 && topics.read(copy).size() == 1);
    }

    assertThat(topics.read(out))
        .allSatisfy(
            jelly -> assertThat(jelly.headers()).extracting(Header::key).containsOnly("trace"));
    assertThat(topics.read(copy).get(0).headers()).containsExactlyElementsOf(turtle.headers());
  }

  private App start(String stateFolder, BiConsumer<StreamsBuilder, Properties> topology) {
    Map<String, String> optimized = Map.of("topology.optimization", "all");
    return new App(
        App.config(id, id + "-tables", state.resolve(stateFolder), optimized),
        config -> {
          StreamsBuilder builder = new StreamsBuilder();
          topology.accept(builder, config);
          return builder.build(config);
        });
  }

  private List<Node> subjects() {
    return topics.read(out, new JellyDeserializer()).stream()
        .map(record -> record.value().quads().get(0).getSubject())
        .toList();
  }

  private static ProducerRecord<byte[], byte[]> text(String topic, String key, String value) {
    return Readings.record(topic, key, value.getBytes(UTF_8));
  }

  /** Jelly without our mark, whose one blank node has the same label in every record. */
  private static ProducerRecord<byte[], byte[]> foreign(String topic, String key) {
    RdfBatch row = RdfBatch.of(Rdf.parse("<_:b0> <urn:name> '" + key + "' .", Lang.TURTLE));
    return Readings.record(topic, key, new FrameEncoder(JellyOptions.rows()).encode(row).get(0));
  }
}
