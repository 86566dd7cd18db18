package io.github.jellykafka.it.file;

import static io.github.jellykafka.it.file.FileConnectors.source;
import static io.github.jellykafka.it.file.FileConnectors.sourceSettings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a source makes of records that a converter, the broker or a filter does not pass. */
@OnBothWorkers
class DroppedRecordsIT {
  private static final String TRANSFORMS = "io.github.jellykafka.connect.transforms.";
  private static final String OWN_FILTER =
      """
      transforms=t
      transforms.t.type=%sMatchAsk
      transforms.t.query=ASK { ?s ?p 'keep' }
      """
          .formatted(TRANSFORMS);
  private static final String KAFKAS_FILTER =
      """
      transforms=t
      transforms.t.type=org.apache.kafka.connect.transforms.Filter
      """;
  private static final String OWN_PREDICATE =
      """
      transforms.t.predicate=p
      transforms.t.negate=true
      predicates=p
      predicates.p.type=%sMatchAsk
      predicates.p.query=ASK { ?s ?p 'keep' }
      """
          .formatted(TRANSFORMS);

  private final Worker worker = Cluster.worker();
  private final Topics topics = Topics.shared();
  private final String topic = topics.create("dropped", 1);

  @TempDir Path in;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWorkerIsNeverAllowedToSkipARecord(boolean filtered) throws IOException {
    Path file = file("'keep'");
    String settings = (filtered ? OWN_FILTER : "") + "errors.tolerance=all";

    assertThatThrownBy(() -> source(worker, file, topic, deleting(settings)))
        .hasMessageContaining("Remove errors.tolerance=all");
  }

  @Test
  void aFileStaysUntilTheConverterHasTakenAllOfIt() throws IOException {
    Path file = file("'1', '2'@ar--rtl, '3'");
    String rows =
        """
        value.converter=io.github.jellykafka.connect.JellyConverter
        value.converter.jelly.version=1.1
        """;
    try (Deployed source = source(worker, file, topic, deleting(rows))) {
      assertThat(source.awaitFailure()).contains("direction");
      assertThat(file).exists();

      worker.client().put(source.name(), sourceSettings(file, topic, deleting("")));
      Cluster.await().until(() -> Files.notExists(file) && values(topic).contains("3"));
      assertThat(values(topic)).containsSubsequence("1", "2", "3");
    }
  }

  @Test
  void aFileStaysUntilTheBrokerHasTakenAllThatTheFilterPassed() throws IOException {
    String narrow = topics.create("narrow", 1, Map.of("max.message.bytes", "2000"));
    StringBuilder noise = new StringBuilder();
    new Random(3).ints(10_000, 'a', 'z').forEach(noise::appendCodePoint);
    Path file = file("'1', '" + noise + "', '3'");
    String[] settings =
        deleting(OWN_FILTER + "transforms.t.invert=true\nproducer.override.batch.size=0");
    try (Deployed source = source(worker, file, narrow, settings)) {
      assertThat(source.awaitFailure()).contains("RecordTooLargeException");
      assertThat(file).exists();

      worker.client().put(source.name(), sourceSettings(file, topic, settings));
      Cluster.await().until(() -> Files.notExists(file) && values(topic).contains("3"));
      assertThat(values(topic)).endsWith(noise.toString(), "3");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileWhoseLastRecordsAreFilteredOutIsDone(boolean asPredicate) throws IOException {
    file("'keep', '2', '3'");
    Files.writeString(in.resolve("nothing passes.ttl"), "<a:s> <a:p> 1, 2 .");
    String filter = asPredicate ? KAFKAS_FILTER + OWN_PREDICATE : OWN_FILTER;
    try (Deployed source = source(worker, in, topic, deleting(filter))) {
      source.await(() -> offsetsWith(source, "done") == 2 && FileConnectors.visible(in).isEmpty());

      assertThat(values(topic)).containsExactly("keep");
    }
  }

  @Test
  void aFileFinishesBehindAFilterThatPassesNothingAtAll() throws IOException {
    Path file = file("1, 2, 3");
    try (Deployed source = source(worker, file, topic, deleting(KAFKAS_FILTER))) {
      source.await(() -> Files.notExists(file));

      assertThat(topics.read(topic)).isEmpty();
    }
  }

  @Test
  void aReadingWhoseLastRecordIsFilteredOutIsComplete() {
    try (Store store = new Store().start()) {
      store
          .dataset()
          .executeWrite(
              () -> Rdf.parse("<a:s> <a:p> 1, 2 .", Lang.TURTLE).forEach(store.dataset()::add));
      Map<String, String> settings = new HashMap<>();
      OWN_FILTER
          .lines()
          .forEach(line -> settings.put(line.split("=", 2)[0], line.split("=", 2)[1]));
      settings.put("connector.class", "io.github.jellykafka.connect.sparql.SparqlSourceConnector");
      settings.put("sparql.query.url", store.queryUrl());
      settings.put("topic", topic);
      try (Deployed source = Deployed.connector(settings)) {
        source.await(() -> offsetsWith(source, "complete") == 1);

        assertThat(values(topic)).isEmpty();
      }
    }
  }

  @Test
  void sharedTablesNeverTakeARecordPastTheProducersLimit() throws IOException {
    String statements =
        IntStream.range(0, 3000)
            .mapToObj(i -> "<a:s> <a:p> <a:%s%d> .\n".formatted("long".repeat(10), i % 300))
            .collect(joining());
    try (Deployed source =
        source(worker, in, topic, "files.watch=true", "producer.override.max.request.size=6000")) {
      // A writer is standalone until its tables are stored, so files come until it is not.
      source.await(
          () -> {
            Path next = Files.writeString(in.resolve(".next"), statements);
            Files.move(next, in.resolve(Cluster.unique("part") + ".nt"));
            return topics.read(topic).stream()
                .anyMatch(record -> RecordInfo.of(record.value()).kind() == RecordKind.DEPENDENT);
          });

      assertThat(topics.read(topic)).allMatch(record -> record.serializedValueSize() < 6000);
    }
  }

  @Test
  void theStringConverterWritesNothing() throws IOException {
    Path file = file("'keep'");
    String strings = "value.converter=org.apache.kafka.connect.storage.StringConverter\n";
    assertThatThrownBy(() -> source(worker, file, topic, deleting(strings)))
        .hasMessageContaining("Set value.converter=io.github.jellykafka.connect.JellyConverter");

    // Behind a transform, as in the worker's own settings, validation cannot rule it out.
    try (Deployed source = source(worker, file, topic, deleting(strings + OWN_FILTER))) {
      assertThat(source.awaitFailure()).contains("StringConverter, cannot write statements");
      assertThat(topics.read(topic)).isEmpty();
      assertThat(file).exists();
    }
  }

  private Path file(String objects) throws IOException {
    return Files.writeString(in.resolve("a.ttl"), "<a:s> <a:p> " + objects + " .");
  }

  /** These lines of settings, for a source that deletes a file once it counts as sent. */
  private static String[] deleting(String lines) {
    return Stream.concat(
            lines.lines(), Stream.of("record.max.statements=1", "files.after.read=delete"))
        .toArray(String[]::new);
  }

  private long offsetsWith(Deployed source, String flag) {
    return worker.client().offsets(source.name()).stream()
        .filter(entry -> entry.getAsJsonObject("offset").get(flag).getAsBoolean())
        .count();
  }

  private List<String> values(String from) {
    try (JellyDeserializer jelly =
        new JellyDeserializer(topics.settings(Map.of("jelly.tables.topic", "jelly-tables")))) {
      return topics.read(from, jelly).stream()
          .flatMap(record -> record.value().quads().stream())
          .map(quad -> quad.getObject().getLiteralLexicalForm())
          .toList();
    }
  }
}
