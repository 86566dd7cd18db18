package io.github.jellykafka.gateway.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.mqtt.MqttSettings;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboxTest {
  private static final Destination TOPIC = new Destination("topic", null, "test");
  private static final Statements TWO_RECORDS =
      sink ->
          RdfInput.of(RdfSyntax.TURTLE)
              .read("<urn:s> <urn:p> 1, 2 .")
              .quads()
              .forEach(sink::statement);

  @Test
  void aDocumentIsAcknowledgedOnlyWhenAllItsRecordsAreWritten() throws InterruptedException {
    try (Inbox inbox = inbox("none")) {
      Receipt receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
      List<SourceRecord> records = inbox.poll();
      inbox.settle(records.get(1), true);
      assertThat(receipt.stored()).isNotDone();
      assertThatThrownBy(() -> inbox.accept(TOPIC, TWO_RECORDS, Duration.ofMillis(1)))
          .hasMessageContaining("not keeping up");

      inbox.settle(records.get(0), true);
      assertThat(receipt.stored()).isCompleted();
      assertThat(inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO).records()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"none,false", "all,true"})
  void aDroppedRecordIsAnErrorUnlessOnlyAFilterCanHaveDroppedIt(String tolerance, boolean error)
      throws InterruptedException {
    try (Inbox inbox = inbox(tolerance)) {
      Receipt receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
      List<SourceRecord> records = inbox.poll();
      inbox.settle(records.get(0), false);
      inbox.settle(records.get(1), true);
      assertThat(receipt.stored()).isDone();
      assertThat(receipt.stored().isCompletedExceptionally()).isEqualTo(error);
    }
  }

  @Test
  void stoppingAcknowledgesNothing() throws InterruptedException {
    Receipt receipt;
    try (Inbox inbox = inbox("none")) {
      receipt = inbox.accept(TOPIC, TWO_RECORDS, Duration.ZERO);
    }
    assertThatThrownBy(receipt.stored()::join).hasMessageContaining("send it again");
  }

  @Test
  void whatTheConverterWouldRefuseNeverReachesTheTask() throws InterruptedException {
    Node half = NodeFactory.createLiteralString("\uD800");
    Node iri = NodeFactory.createURI("urn:x");
    try (Inbox inbox = inbox("none")) {
      assertThatThrownBy(
              () ->
                  inbox.accept(
                      TOPIC,
                      sink -> sink.statement(Quad.create(iri, iri, iri, half)),
                      Duration.ZERO))
          .isInstanceOf(Refusal.class);
      assertThat(inbox.poll()).isEmpty();
    }
  }

  private static Inbox inbox(String tolerance) {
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
                    "1",
                    "errors.tolerance",
                    tolerance))
            .ingest());
  }
}
