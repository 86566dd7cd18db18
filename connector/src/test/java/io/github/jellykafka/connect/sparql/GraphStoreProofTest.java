package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.sparql.MockServer.Answer;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A URL that gives every query string the same answer gets no write. */
class GraphStoreProofTest {
  private static final String TRIPLE = "<urn:a> <urn:b> <urn:c> .";

  @ParameterizedTest
  @CsvSource({"200,''", "200," + TRIPLE, "204,''", "404,''", "405,''"})
  void whateverThatAnswerIs(int status, String body) throws IOException {
    try (MockServer store = new MockServer(call -> Answer.of(status, body))) {
      assertRefused(store);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void evenIfTheStoreComesUpInTheMiddleOfTheProof(int requestsBefore) throws IOException {
    AtomicInteger requests = new AtomicInteger();
    try (MockServer store =
        new MockServer(
            call ->
                requests.incrementAndGet() > requestsBefore
                    ? Answer.of(200, TRIPLE)
                    : Answer.of(404, ""))) {
      assertRefused(store);
    }
  }

  private static void assertRefused(MockServer store) {
    try (Sink sink = new Sink("sparql.graph.store.url=" + store.url(), "sparql.mode=replace")) {
      assertThatThrownBy(() -> sink.add("urn:x:a", null).flush())
          .hasMessageContaining("Nothing was written", "sparql.update.url");
      assertThat(sink.deadLetters).isEmpty();
    }
    assertThat(store.calls).allMatch(call -> call.method().equals("GET"));
  }
}
