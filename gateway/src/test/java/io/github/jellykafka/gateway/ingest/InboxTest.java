package io.github.jellykafka.gateway.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.source.Fate;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.mqtt.MqttSettings;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboxTest {
  private static final Destination TOPIC = new Destination("topic", null, "test");
  private static final Statements TWO_RECORDS =
      (sink, memory) -> sink.accept(RdfInput.of(RdfSyntax.TURTLE).read("<urn:s> <urn:p> 1, 2 ."));

  @Test
  void aDocumentIsAcknowledgedOnlyWhenAllItsRecordsAreWritten() throws InterruptedException {
    try (Inbox inbox = inbox()) {
      Receipt receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
      List<FollowedRecord> records = inbox.poll();
      records.get(1).settle(Fate.STORED);
      assertThat(receipt.stored()).isNotDone();
      assertThatThrownBy(() -> inbox.accept(TOPIC, TWO_RECORDS, Duration.ofMillis(1)))
          .hasMessageContaining("not keeping up");

      records.get(0).settle(Fate.STORED);
      assertThat(receipt.stored()).isCompleted();
      assertThat(inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO).records()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"FILTERED,false", "LOST,true"})
  void aLostRecordIsAnErrorAndAFilteredOneIsNot(Fate fate, boolean error)
      throws InterruptedException {
    try (Inbox inbox = inbox()) {
      Receipt receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
      List<FollowedRecord> records = inbox.poll();
      records.get(0).settle(fate);
      records.get(1).settle(Fate.STORED);
      assertThat(receipt.stored()).isDone();
      assertThat(receipt.stored().isCompletedExceptionally()).isEqualTo(error);
    }
  }

  @Test
  void stoppingAcknowledgesNothing() throws InterruptedException {
    Receipt receipt;
    try (Inbox inbox = inbox()) {
      receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
    }
    assertThatThrownBy(receipt.stored()::join).hasMessageContaining("send it again");
  }

  @Test
  void whatTheConverterWouldRefuseNeverReachesTheTask() throws InterruptedException {
    Node half = NodeFactory.createLiteralString("\uD800");
    Node iri = NodeFactory.createURI("urn:x");
    try (Inbox inbox = inbox()) {
      assertThatThrownBy(
              () ->
                  inbox.accept(
                      TOPIC,
                      (sink, memory) ->
                          sink.accept(RdfBatch.of(List.of(Quad.create(iri, iri, iri, half)))),
                      Duration.ZERO))
          .isInstanceOf(Refusal.class);
      assertThat(inbox.poll()).isEmpty();
    }
  }

  @Test
  void aSmallDocumentThatStandsForVeryManyBytesIsRefused() throws InterruptedException {
    String document =
        "PREFIX : <urn:%s> <urn:s> <urn:p> :o%s ."
            .formatted("x".repeat(200_000), ",:o".repeat(9999));
    Statements statements =
        (sink, memory) ->
            RdfInput.of(RdfSyntax.TURTLE)
                .parse(new ByteArrayInputStream(document.getBytes(UTF_8)), sink);
    try (Inbox inbox = inbox()) {
      assertThatThrownBy(() -> inbox.accept(TOPIC, statements, Duration.ZERO))
          .isInstanceOfSatisfying(
              Refusal.class,
              refusal -> assertThat(refusal.reason()).isEqualTo(Refusal.Reason.TOO_LARGE));
      assertThat(inbox.poll()).isEmpty();
    }
  }

  private static Inbox inbox() {
    return new Inbox(
        new MqttSettings(
                Map.of(
                    "name",
                    "test",
                    "topic",
                    "t",
                    "mqtt.url",
                    "mqtt://localhost",
                    "mqtt.topics",
                    "#",
                    "record.max.statements",
                    "1",
                    "input.buffer.bytes",
                    "1"))
            .ingest());
  }
}
