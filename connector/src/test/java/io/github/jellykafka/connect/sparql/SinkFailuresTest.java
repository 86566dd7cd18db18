package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.sparql.MockServer.Answer;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sink against a real store behind a server that fails on a schedule. */
class SinkFailuresTest {
  private static final String UPDATE = "sparql.update.url=";

  @AutoClose private static final Fuseki FUSEKI = new Fuseki();

  @BeforeEach
  void clear() {
    FUSEKI.clear();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 408, 409, 429, 500, 502, 503, 504})
  void outlastsTransientFailuresAndBlamesNoRecord(int status) throws IOException {
    AtomicInteger failures = new AtomicInteger(12);
    try (MockServer store =
            new MockServer(
                call ->
                    failures.getAndDecrement() > 0
                        ? Answer.of(status, "")
                        : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url())) {
      sink.add(":s :p 1 .").flush();
      assertThat(sink.deadLetters).isEmpty();
    }
    FUSEKI.assertHolds(":s :p 1 .");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void heedsRetryAfterRatherThanReturnEarly(boolean asDate) throws IOException {
    String later =
        asDate
            ? DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusDays(1))
            : "86400";
    try (MockServer store = new MockServer(call -> Answer.of(429, "").with("Retry-After", later));
        Sink sink = new Sink(UPDATE + store.url())) {
      assertThatThrownBy(() -> sink.add(":s :p 1 .").flush())
          .hasMessageContaining("429", "sparql.retry.timeout.ms", "asks for 86");
      assertThat(store.calls).hasSize(1);
    }
  }

  @Test
  void waitsAtLeastAsLongAsRetryAfterSays() throws IOException {
    List<Long> times = new CopyOnWriteArrayList<>();
    try (MockServer store =
            new MockServer(
                call ->
                    times.add(System.nanoTime()) && times.size() == 1
                        ? Answer.of(503, "").with("Retry-After", "1")
                        : Answer.OK);
        Sink sink = new Sink(UPDATE + store.url())) {
      sink.add(":s :p 1 .").flush();
    }
    assertThat(Duration.ofNanos(times.get(1) - times.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void commitsNothingAndPausesWhileTheStoreIsDown() throws IOException {
    AtomicBoolean down = new AtomicBoolean();
    try (MockServer store =
            new MockServer(
                call -> down.get() ? Answer.of(404, "") : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.batch.bytes=100")) {
      sink.add(":s :p 1 .").flush();
      down.set(true);
      sink.add(":s :p 2 .").add(":s :p 3 .").put();
      assertThat(sink.paused).isTrue();
      assertThat(sink.committable()).isEqualTo(1);
      down.set(false);
      assertThat(sink.flush().put().paused).isFalse();
    }
    FUSEKI.assertHolds(":s :p 1, 2, 3 .");
  }

  @Test
  void writesNothingMoreOfARevokedPartition() throws IOException {
    AtomicBoolean down = new AtomicBoolean(true);
    try (MockServer store =
            new MockServer(
                call -> down.get() ? Answer.of(503, "") : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url())) {
      sink.add(":s :p 1 .").put();
      Harness.await().until(() -> !store.calls.isEmpty());
      sink.task.close(List.of(Sink.PARTITION));
      down.set(false);
      sink.add(":s :p 2 .").flush();
    }
    FUSEKI.assertHolds(":s :p 2 .");
  }

  @Test
  void resumesAPartitionThatWasPausedWhenItWasRevoked() throws IOException {
    try (MockServer store = new MockServer(call -> Answer.of(503, ""));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.batch.bytes=1")) {
      assertThat(sink.add(":s :p 1 .").put().paused).isTrue();
      sink.task.close(List.of(Sink.PARTITION));
      sink.assigned = false;
      sink.put().assigned = true;
      sink.task.open(List.of(Sink.PARTITION));
      assertThat(sink.put().paused).isFalse();
    }
  }

  @Test
  void failsWhenTheRetryTimeIsUp() throws IOException {
    try (MockServer store = new MockServer(call -> Answer.of(503, "back soon"));
        Sink sink = new Sink(UPDATE + store.url() + "?key=hidden", "sparql.retry.timeout.ms=50")) {
      assertThatThrownBy(() -> sink.add(":s :p 1 .").flush())
          .hasMessageContaining(store.url() + " answered 503: back soon")
          .hasMessageNotContaining("hidden");
      assertThat(sink.committable()).isZero();
    }
  }

  @Test
  void retriesAReplyThatStalls() throws IOException {
    AtomicBoolean first = new AtomicBoolean(true);
    try (MockServer store =
            new MockServer(
                call ->
                    first.getAndSet(false)
                        ? Answer.of(200, "{").with("X-Missing-Bytes", "9")
                        : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.http.timeout.ms=500")) {
      sink.add(":s :p 1 .").flush();
    }
    FUSEKI.assertHolds(":s :p 1 .");
  }

  @ParameterizedTest
  @CsvSource({
    "400,refused",
    "422,refused",
    "500,refused",
    "413,refused",
    "200,java.util.concurrent.ExecutionException",
    "200,{\"detailedMessage\":1}"
  })
  void setsAsideOnlyThePoisonAndKeepsTheOrder(int status, String body) throws IOException {
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().contains("poison")
                        ? Answer.of(status, body)
                        : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.mode=replace")) {
      for (int i = 0; i < 20; i++) {
        sink.add("urn:x:" + i % 2, i == 6 || i == 19 ? ":s :p 'poison' ." : ":s :p " + i + " .");
      }
      assertThat(sink.flush().deadLetters).containsOnlyKeys(6L, 19L);
      assertThat(sink.deadLetters.get(6L)).contains("offset 6 of t-0", body);
    }
    FUSEKI.assertHolds(":0 { :s :p 18 } :1 { :s :p 17 }");
  }

  @ParameterizedTest
  @CsvSource({
    "400,refuses even an empty write",
    "500,gave up",
    "404,Check that the URL",
    "415,Check that the URL"
  })
  void blamesNoRecordWhenEveryWriteFails(int status, String message) throws IOException {
    try (MockServer store = new MockServer(call -> Answer.of(status, "no"));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.retry.timeout.ms=200")) {
      assertThatThrownBy(() -> sink.add(":s :p 1 .").add(":s :p 2 .").flush())
          .hasMessageContaining(message);
      assertThat(sink.deadLetters).isEmpty();
      assertThat(sink.committable()).isZero();
    }
  }

  @Test
  void doesNotTakeAWrongUrlForAGraphThatIsAlreadyGone() {
    try (Sink sink =
        new Sink("sparql.graph.store.url=" + FUSEKI.url() + "-typo", "sparql.mode=replace")) {
      assertThatThrownBy(() -> sink.add("urn:x:a", null).flush())
          .hasMessageContaining("Check that the URL");
    }
  }

  @Test
  void stopsAtABadRecordWithoutADeadLetterQueue() {
    try (Sink sink = new Sink(queue -> null, UPDATE + FUSEKI.url())) {
      sink.add(":s :p 1 .").addValue(null, 42).add(":s :p 3 .");
      assertThatThrownBy(sink::flush)
          .hasMessageContaining("offset 1 of t-0", "errors.deadletterqueue.topic.name");
      assertThat(sink.committable()).isEqualTo(1);
    }
    FUSEKI.assertHolds(":s :p 1 .");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, "sparql.graph.store.url="})
  void cutsEvenOneRecordToTheSizeThatTheStoreTakes(String protocol) throws IOException {
    String many =
        IntStream.range(0, 100).mapToObj(i -> ":s :p " + i + " . ").collect(Collectors.joining());
    FUSEKI.add(":a { :s :p 'old' } :b { :s :p 'old' }");
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().length() > 1000
                        ? Answer.of(413, "")
                        : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(protocol + store.url(), "sparql.mode=replace")) {
      sink.add("urn:x:a", many).add("urn:x:b", many + ":s :p '" + "x".repeat(1000) + "' .").flush();
      assertThat(sink.deadLetters).containsOnlyKeys(1L);
    }
    FUSEKI.assertHolds(":a { " + many + " } :b { :s :p 'old' }");
  }

  @Test
  void splitsABatchOnWhichTheStoreHangsUp() throws IOException {
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().length() > 200
                        ? Answer.HANG_UP
                        : MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(UPDATE + store.url())) {
      IntStream.range(0, 6).forEach(i -> sink.add(":s :p " + i + " ."));
      assertThat(sink.flush().deadLetters).isEmpty();
    }
    FUSEKI.assertHolds(":s :p 0, 1, 2, 3, 4, 5 .");
  }

  @ParameterizedTest
  @CsvSource({"text/html,Please log in", "text/plain,<!DOCTYPE html><title>Please log in</title>"})
  void doesNotTakeAWebPageForSuccess(String type, String page) throws IOException {
    try (MockServer store =
            new MockServer(call -> Answer.of(200, page).with("Content-Type", type));
        Sink sink = new Sink(UPDATE + store.url())) {
      assertThatThrownBy(() -> sink.add(":s :p 1 .").flush())
          .hasMessageContaining("web page", "Please log in");
      assertThat(sink.committable()).isZero();
    }
  }

  /** The first record is cut into requests, and the others take one for each graph. */
  @ParameterizedTest
  @ValueSource(strings = {UPDATE, "sparql.graph.store.url="})
  void writesNothingOfABadRecordThatTakesSeveralRequests(String protocol) throws IOException {
    String many =
        IntStream.range(0, 100).mapToObj(i -> ":s :p " + i + " . ").collect(Collectors.joining());
    try (MockServer store =
            new MockServer(
                call -> {
                  if (call.body().length() > 1000) {
                    return Answer.of(413, "");
                  }
                  boolean poisoned = (call.uri() + call.body()).contains("poison");
                  return poisoned ? Answer.of(400, "no") : MockServer.forward(call, FUSEKI);
                });
        Sink sink = new Sink(protocol + store.url())) {
      sink.add(many + ":s :p 'poison' .").add(":a { :s :p 1 } :b { :s :p 'poison' }");
      sink.add(":a { :s :p 2 } :poison { :s :p 2 }").add(":c { " + many + "} :d { :s :p 3 }");

      assertThat(sink.flush().deadLetters).containsOnlyKeys(0L, 1L, 2L);
    }
    FUSEKI.assertHolds(":c { " + many + "} :d { :s :p 3 }");
  }

  @Test
  void doesNotCutARecordThatKeepsItsBlankNodes() throws IOException {
    try (MockServer store =
            new MockServer(
                call ->
                    call.body().length() > 200
                        ? Answer.of(413, "")
                        : MockServer.forward(call, FUSEKI));
        Sink sink =
            new Sink(UPDATE + store.url(), "sparql.mode=replace", "sparql.blank.nodes=keep")) {
      sink.add("urn:x:g", "_:a :p 1, 2, 3, 4, 5, 6 .").flush();

      assertThat(sink.deadLetters.get(0L)).contains("too large for one request");
    }
    FUSEKI.assertHolds("");
  }

  @Test
  void anIdleStoreGetsAnEighthOfABatchAtOnce() throws IOException {
    try (MockServer store = new MockServer(call -> Answer.OK);
        Sink sink = new Sink(UPDATE + store.url(), "sparql.batch.linger.ms=3600000")) {
      IntStream.range(0, 3).forEach(i -> sink.add(":s :p '" + "x".repeat(400_000) + i + "' ."));
      Harness.await().until(() -> sink.put().committable() == 3);
      assertThat(store.calls).hasSize(1);
    }
  }

  @Test
  void batchesByBytesAndHoldsBackTheRestUntilItHasLingered() throws IOException {
    try (MockServer store = new MockServer(call -> Answer.OK);
        Sink sink =
            new Sink(
                UPDATE + store.url(),
                "sparql.batch.bytes=1000",
                "sparql.batch.linger.ms=3600000")) {
      IntStream.range(0, 12).forEach(i -> sink.add(":s :p " + i + " ."));
      Harness.await().until(() -> sink.put().committable() == 10);
      assertThat(store.calls)
          .extracting(call -> call.body().split("<urn:x:s>", -1).length - 1)
          .containsExactly(5, 5);
    }
  }

  @Test
  void neitherCommitsNorKeepsWhatThereWasNoRoomFor() throws IOException {
    TopicPartition other = new TopicPartition("t", 1);
    Map<TopicPartition, OffsetAndMetadata> polled = Map.of(other, new OffsetAndMetadata(8));
    AtomicBoolean up = new AtomicBoolean();
    try (MockServer store = new MockServer(call -> up.get() ? Answer.OK : Answer.of(503, ""));
        Sink sink = new Sink(UPDATE + store.url(), "sparql.batch.bytes=1")) {
      sink.add(":s :p 'first' .").add(":s :p 'second' .").put();
      Object value = RdfValues.toConnect(RdfBatch.of(Fuseki.trig(":s :p 'revoked' .")));
      sink.task.put(List.of(new SinkRecord("t", 1, null, null, null, value, 7)));
      assertThat(sink.paused).isTrue();
      assertThat(sink.task.preCommit(polled).get(other).offset()).isEqualTo(7);

      sink.task.close(List.of(other));
      sink.task.open(List.of(new TopicPartition("t", 2)));
      assertThat(sink.paused).isTrue();
      up.set(true);
      sink.flush().put();
      assertThat(sink.paused).isFalse();
      assertThat(store.calls)
          .anyMatch(call -> call.body().contains("second"))
          .noneMatch(call -> call.body().contains("revoked"));
    }
  }
}
