package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonPrimitive;
import io.github.jellykafka.connect.sparql.MockServer.Answer;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * How the connectors read the replies of QLever and Neptune. The replies here are modelled on
 * QLever's source and Neptune's manual, and prove nothing about the stores themselves.
 */
class StoreRepliesTest {
  private static final String UPDATE = "sparql.update.url=";
  private static final String TIMED_OUT = "Operation timed out. Last operation: Sort";

  private static Answer qlever(int status, String exception, String request) {
    return json(
        status,
        "{\"exception\": %s, \"query\": %s, \"status\": \"ERROR\"}"
            .formatted(new JsonPrimitive(exception), new JsonPrimitive(request)));
  }

  private static Answer neptune(int status, String code, String message) {
    return json(
        status,
        "{\"requestId\": \"1\", \"code\": \"%s\", \"detailedMessage\": \"%s\"}"
            .formatted(code, message));
  }

  private static Answer json(int status, String body) {
    return Answer.of(status, body).with("Content-Type", "application/json");
  }

  @Test
  void aLiteralInQleversReceiptIsNoError() throws IOException {
    try (MockServer store =
            new MockServer(
                call ->
                    json(
                        200,
                        "[{\"update\": %s, \"status\": \"OK\"}]"
                            .formatted(new JsonPrimitive(call.body()))));
        Sink sink = new Sink(UPDATE + store.url())) {
      sink.add(":s :p 'java.io.IOException', '{\"detailedMessage\": 1}', 'detailedMessage' .");

      assertThat(sink.flush().deadLetters).isEmpty();
      assertThat(store.calls).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain default graph", "Error 40001", "SR186:SECURITY"})
  void aLiteralInQleversErrorDoesNotChangeItsMeaning(String literal) throws IOException {
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().contains(literal)
                        ? qlever(400, "Invalid SPARQL query", call.body())
                        : Answer.OK);
        Sink sink = new Sink(UPDATE + store.url(), "sparql.retry.timeout.ms=500")) {
      assertThat(sink.add(":s :p '" + literal + "' .").flush().deadLetters.get(0L))
          .contains("Invalid SPARQL query");
    }
  }

  @Test
  void aBatchThatTimesOutOnQleverIsHalved() throws IOException {
    try (MockServer store =
            new MockServer(
                call -> call.body().length() > 200 ? qlever(429, TIMED_OUT, "") : Answer.OK);
        Sink sink = new Sink(UPDATE + store.url(), "sparql.retry.timeout.ms=5000")) {
      for (int i = 0; i < 6; i++) {
        sink.add(":s :p " + i + " .");
      }
      assertThat(sink.flush().deadLetters).isEmpty();
    }
  }

  @Test
  void aQueryThatTimesOutOnQleverIsSoonGivenUp() throws IOException {
    try (MockServer store = new MockServer(call -> qlever(429, TIMED_OUT, call.query()))) {
      assertThatThrownBy(() -> Source.read(store.url(), "sparql.retry.timeout.ms=5000"))
          .hasMessageContaining("timed out", "ask for less");
      assertThat(store.calls).hasSize(4);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "9007199254740993,false",
    "576460752303423488,true",
    "0.1234567890123,false",
    "0.12345678901234,true",
    "1.2345678901234e0,true"
  })
  void numbersThatQleverRoundsAreBadRecords(String number, boolean bad) throws IOException {
    try (MockServer store = new MockServer(call -> Answer.OK);
        Sink sink = new Sink(UPDATE + store.url())) {
      store.complaint = qlever(400, "Invalid SPARQL query", "");
      assertThat(sink.add(":s :p " + number + " .").flush().deadLetters).hasSize(bad ? 1 : 0);
    }
  }

  /** The probe passes, as it changes nothing and so meets no conflict. */
  @ParameterizedTest
  @CsvSource({
    "400,ConstraintViolationException",
    "400,ReadOnlyViolationException",
    "500,ConcurrentModificationException",
    "500,ThrottlingException",
    "500,MemoryLimitExceededException",
    "500,TimeLimitExceededException"
  })
  void neptunesPassingTroubleBlamesNoRecord(int status, String code) throws IOException {
    AtomicInteger failures = new AtomicInteger(8);
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().contains("INSERT") && failures.getAndDecrement() > 0
                        ? neptune(status, code, "Try again.")
                        : Answer.OK);
        Sink sink = new Sink(UPDATE + store.url())) {
      assertThat(sink.add(":s :p 1 .").flush().deadLetters).isEmpty();
      assertThat(failures).hasValue(-1);
    }
  }

  @Test
  void neptunesDefaultGraphIsAlwaysNamed() throws IOException {
    String graph = "<http://aws.amazon.com/neptune/vocab/v01/DefaultNamedGraph>";
    try (MockServer store = new MockServer(call -> Answer.OK);
        Sink sink = new Sink(UPDATE + store.url(), "sparql.mode=replace")) {
      store.complaint = neptune(400, "MalformedQueryException", "Malformed query");
      sink.add("default", null).patch("D <urn:a> <urn:b> 1 .").flush();

      assertThat(store.calls.toString())
          .contains("DROP SILENT GRAPH " + graph, "WITH " + graph + " DELETE {");
    }
  }

  @Test
  void anErrorAtTheEndOfALongReceiptIsSeen() throws IOException {
    String page = "<html>" + "<p>totalElapsed=1ms</p>\n".repeat(20_000);
    try (MockServer store =
            new MockServer(
                call ->
                    Answer.of(
                        200,
                        call.body().contains("poison")
                            ? page + "java.lang.RuntimeException: no"
                            : page + "<p>COMMIT: totalElapsed=3ms</p></html>"));
        Sink sink = new Sink(UPDATE + store.url())) {
      sink.add(":s :p 1 .").add(":s :p 'poison' .").flush();

      assertThat(sink.deadLetters).containsOnlyKeys(1L);
    }
  }
}
