package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.sparql.MockServer.Answer;
import io.github.jellykafka.connect.sparql.MockServer.Call;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.vocabulary.RDF;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No part of a result passes for the whole, however quietly the store cuts it. */
class TruncationTest {
  private static final int CAP = 10;
  private static final String DESCRIBE = "sparql.query=DESCRIBE <urn:x:s>";

  @AutoClose private static final Fuseki FUSEKI = new Fuseki();

  @ParameterizedTest
  @ValueSource(ints = {0, 8, 9, 10, 11, 20, 35})
  void pagesPastASilentLimit(int size) throws IOException {
    fill(size);
    try (MockServer store = new MockServer(TruncationTest::capped)) {
      assertThat(Source.read(store.url()).quads())
          .containsExactlyInAnyOrderElementsOf(FUSEKI.quads());
    }
  }

  @Test
  void pagesSolutionsThatRepeat() throws IOException {
    fill(25);
    try (MockServer store = new MockServer(TruncationTest::capped)) {
      assertThat(
              Source.read(
                      store.url(),
                      "sparql.query=CONSTRUCT { ?s ?p ?o } { ?s ?p ?o VALUES ?twice { 1 2 } }")
                  .quads())
          .hasSize(25);
    }
  }

  @Test
  void sortsPagesWhoseOrderIsNotStable() throws IOException {
    fill(35);
    try (MockServer store =
        new MockServer(
            call ->
                capped(
                    call.query().contains("ORDER")
                        ? call
                        : call.withQuery(call.query().replaceAll("OFFSET \\d+", ""))))) {
      assertThat(Source.read(store.url()).quads())
          .containsExactlyInAnyOrderElementsOf(FUSEKI.quads());
    }
  }

  @Test
  void retriesOnePageAndNotAll() throws IOException {
    fill(35);
    AtomicBoolean first = new AtomicBoolean(true);
    try (MockServer store =
        new MockServer(
            call ->
                call.query().contains("OFFSET 20") && first.getAndSet(false)
                    ? Answer.of(429, "")
                    : capped(call))) {
      assertThat(Source.read(store.url()).quads()).hasSize(35);
      assertThat(store.calls).filteredOn(call -> call.query().contains("OFFSET 0")).hasSize(1);
    }
  }

  @Test
  void failsWhenPagesDoNotAddUp() throws Exception {
    fill(35);
    assertFails(
        call -> capped(call.withQuery(call.query().replaceAll("OFFSET \\d+", ""))),
        "different solutions where it counts 35");
  }

  @Test
  void failsWhenBlankNodesCannotBeMatchedBetweenPages() throws Exception {
    fill(35);
    FUSEKI.add(":s :p _:a .");
    assertFails(TruncationTest::capped, "blank nodes");
  }

  @Test
  void failsOnADescribeThatFillsTheLimit() throws Exception {
    fill(CAP - 1);
    try (MockServer store = new MockServer(TruncationTest::capped)) {
      assertThat(Source.read(store.url(), DESCRIBE).quads()).hasSize(CAP - 1);
    }
    fill(35);
    assertFails(TruncationTest::capped, "Write it as a CONSTRUCT", DESCRIBE);
  }

  @Test
  void failsOnFusekisNoticeOfATimeout() throws Exception {
    fill(3);
    assertFails(
        edited(
            body ->
                body
                    + "\n##  Query cancelled due to timeout during execution   ##\n##  ****          Incomplete results           ****   ##\n"),
        "timed out",
        DESCRIBE);
  }

  @Test
  void failsOnAReplyThatBreaksOffOrIsAPage() throws Exception {
    fill(3);
    assertFails(edited(body -> body.substring(0, body.length() / 2)), "breaks off");
    assertFails(edited(body -> body.substring(0, body.length() - 9)), "breaks off", DESCRIBE);
    assertFails(
        call -> Answer.of(200, "<html>Log in</html>").with("Content-Type", "text/html"),
        "text/html");
  }

  @Test
  void aBinaryReplyThatIsCutAnywhereGivesAllOrNothing() throws IOException {
    fill(2);
    AtomicInteger length = new AtomicInteger(Integer.MAX_VALUE);
    AtomicInteger kept = new AtomicInteger();
    AtomicBoolean first = new AtomicBoolean();
    try (MockServer store =
        new MockServer(
            call -> {
              Answer whole = MockServer.forward(call, FUSEKI);
              if (!first.getAndSet(false)) {
                return whole;
              }
              assertThat(whole.headers().get("Content-Type")).contains("thrift");
              length.set(whole.body().length());
              return whole.withBody(whole.body().substring(0, kept.get()));
            })) {
      for (; kept.get() < length.get(); kept.addAndGet(7)) {
        first.set(true);
        assertThat(Source.read(store.url(), "sparql.store.type=fuseki").quads())
            .containsExactlyInAnyOrderElementsOf(FUSEKI.quads());
      }
    }
    assertThat(length.get()).isBetween(100, 1_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          :o, 'a', 'b'@en, 'c'@ar--rtl, 007, '1.5'^^:t              | 1
          <<( :a :b :c )>>, <<( :a :b 'c' )>>, <<( :a :b 'c'@en )>> | 1
          <<( :a :b <<( :a :b 'c' )>> )>>                           | 2
          """)
  void turnsToJsonOnlyForWhatBinaryResultsMightChange(String objects, long queries)
      throws Exception {
    FUSEKI.clear();
    FUSEKI.add(":s :p " + objects + " .");
    try (Source source = new Source(null, FUSEKI.url(), "name=binary")) {
      assertThat(source.next().quads()).containsExactlyInAnyOrderElementsOf(FUSEKI.quads());
      ObjectName metrics = new ObjectName("io.github.jellykafka:type=sparql-source,name=binary");
      assertThat(ManagementFactory.getPlatformMBeanServer().getAttribute(metrics, "requests-total"))
          .isEqualTo(queries);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a', 'b'^^<%slangString>",
        "'b'^^<%sdirLangString>",
        "<<( :a :b 'c'^^<%slangString> )>>",
        "<<( :a :b <<( :a :b 'c'^^<%slangString> )>> )>>"
      })
  void neverMakesAStringOfALiteralThatLacksItsTag(String objects) {
    FUSEKI.clear();
    FUSEKI.add(":s :p " + objects.formatted(RDF.getURI()) + " .");
    assertThatThrownBy(() -> Source.read(FUSEKI.url())).hasMessageContaining("with no language");
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-SQL-State", "X-SPARQL-Anytime"})
  void failsOnVirtuososSignsOfATimeout(String header) throws Exception {
    fill(3);
    assertFails(call -> MockServer.forward(call, FUSEKI).with(header, "S1TAT"), "ran out of time");
  }

  @Test
  void sendsNothingTwiceAfterAReplyThatStalled() throws IOException {
    fill(30);
    AtomicBoolean first = new AtomicBoolean(true);
    Function<Call, Answer> half = edited(body -> body.substring(0, body.length() / 2));
    try (MockServer store =
        new MockServer(
            call ->
                first.getAndSet(false)
                    ? half.apply(call).with("X-Missing-Bytes", "9")
                    : MockServer.forward(call, FUSEKI))) {
      assertThat(
              Source.read(store.url(), "sparql.http.timeout.ms=1000", "record.max.statements=1")
                  .quads())
          .hasSize(30);
    }
  }

  private static void assertFails(Function<Call, Answer> script, String message, String... settings)
      throws IOException {
    try (MockServer store = new MockServer(script);
        Source source = new Source(null, store.url(), settings)) {
      assertThatThrownBy(source::next)
          .isInstanceOf(ConnectException.class)
          .hasMessageContaining(message);
      assertThat(source.records).isEmpty();
    }
  }

  private static void fill(int size) {
    FUSEKI.clear();
    FUSEKI.add(
        IntStream.range(0, size).mapToObj(i -> ":s :p " + i + " . ").collect(Collectors.joining()));
  }

  private static Function<Call, Answer> edited(UnaryOperator<String> edit) {
    return call -> {
      Answer whole = MockServer.forward(call, FUSEKI);
      return whole.withBody(edit.apply(whole.body()));
    };
  }

  /** As a store with a limit on rows that says nothing of it. */
  private static Answer capped(Call call) {
    Query query = QueryFactory.create(call.query());
    if (!query.isSelectType()) {
      return edited(body -> body.lines().limit(CAP).collect(Collectors.joining("\n"))).apply(call);
    }
    query.setLimit(query.hasLimit() ? Math.min(query.getLimit(), CAP) : CAP);
    return MockServer.forward(call.withQuery(query.toString()), FUSEKI);
  }
}
