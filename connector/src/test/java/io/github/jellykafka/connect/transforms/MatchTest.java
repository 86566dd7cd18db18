package io.github.jellykafka.connect.transforms;

import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static io.github.jellykafka.connect.transforms.Configured.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
  private static final SinkRecord URN = sinkRecord(":s <urn:p> 1 .");
  private static final SinkRecord OTHER = sinkRecord(":s :p 2, 3 .");
  private static final SinkRecord TOMBSTONE = sinkRecord(RdfValues.SCHEMA, null);

  public static final class AtMost implements Predicate<RdfBatch>, Configurable {
    private int limit;

    @Override
    public void configure(Map<String, ?> settings) {
      limit = Integer.parseInt((String) settings.get("limit"));
    }

    @Override
    public boolean test(RdfBatch batch) {
      return batch.size() <= limit;
    }
  }

  @Test
  void eachConditionIsAPredicateAndATransformThatKeeps() {
    assertKeepsOnlyUrn(with(new MatchVocabulary<>(), "prefixes", "mailto:, urn:"));
    assertKeepsOnlyUrn(with(new MatchAsk<>(), "query", "ASK { ?s ?p 1 }"));
    assertKeepsOnlyUrn(with(new MatchAsk<>(), "query", "ASK { ?s ?p 2 }", "invert", "true"));
    assertKeepsOnlyUrn(with(new MatchCustom<>(), "class", AtMost.class.getName(), "limit", "1"));
  }

  @Test
  void tombstonesCanBeLeftOut() {
    MatchVocabulary<SinkRecord> match =
        with(new MatchVocabulary<>(), "prefixes", "urn:", "match.tombstones", "false");
    assertThat(match.test(TOMBSTONE)).isFalse();
  }

  @Test
  void textIsJudgedTooAndBadTextIsAnErrorWithItsPlace() {
    MatchVocabulary<SinkRecord> match = with(new MatchVocabulary<>(), "prefixes", "urn:");
    assertThat(match.test(sinkRecord(Schema.STRING_SCHEMA, "<urn:s> <urn:p> 1 ."))).isTrue();
    assertThatThrownBy(() -> match.test(sinkRecord(Schema.STRING_SCHEMA, "<urn:s> <urn:p>")))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("topic t, partition 1, offset 7");
  }

  @Test
  void aPatternIsNotTriedOnAHeaderWhoseSpellingIsLost() {
    MatchHeader<SinkRecord> match = with(new MatchHeader<>(), "pattern", "00.");
    SinkRecord record = sinkRecord(null, "not RDF");
    record.headers().addInt("rdf.source", 7);
    assertThatThrownBy(() -> match.test(record)).hasMessageContaining("Set header.converter=");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///data/a.ttl",
        "17",
        "007",
        "1.50",
        "[1]",
        "12:00:00.000Z",
        "true",
        "2026-03-01",
        "Köln"
      })
  void aHeaderMatchesWhicheverHeaderConverterReadIt(String source) {
    MatchHeader<SinkRecord> match = with(new MatchHeader<>(), "values", "x," + source);
    byte[] bytes = source.getBytes(UTF_8);
    SinkRecord parsed = sinkRecord(null, "not RDF");
    assertThat(match.test(parsed)).isFalse();
    parsed.headers().add("rdf.source", new SimpleHeaderConverter().toConnectHeader("t", "", bytes));
    SinkRecord raw = sinkRecord(null, null);
    raw.headers().addBytes("rdf.source", bytes);
    assertThat(match.test(parsed)).isTrue();
    assertThat(match.test(raw)).isTrue();
  }

  @Test
  void aHeaderMatchesAPattern() {
    MatchHeader<SinkRecord> match =
        with(new MatchHeader<>(), "header", "site", "pattern", "lab-\\d");
    SinkRecord record = sinkRecord(":s :p 1 .");
    record.headers().addString("site", "lab-1");
    assertThat(match.test(record)).isTrue();
    record.headers().addString("site", "lab-12");
    assertThat(match.test(record)).isFalse();
  }

  @Test
  void badSettingsFailAtTheStart() {
    assertRefused("either values or pattern", new MatchHeader<>());
    assertRefused("IRI prefixes", new MatchVocabulary<>(), "prefixes", "");
    assertRefused("SERVICE", new MatchAsk<>(), "query", "ASK { SERVICE <urn:e> { ?s ?p ?o } }");
    assertRefused("lib folder", new MatchCustom<>(), "class", "org.example.Missing");
    assertRefused(
        "not a java.util.function.Predicate", new MatchCustom<>(), "class", "java.lang.String");
  }

  private static void assertRefused(String message, Match<SinkRecord> match, String... settings) {
    assertThatThrownBy(() -> with(match, settings))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  private static void assertKeepsOnlyUrn(Match<SinkRecord> match) {
    assertThat(match.test(URN)).isTrue();
    assertThat(match.test(OTHER)).isFalse();
    assertThat(match.apply(URN)).isSameAs(URN);
    assertThat(match.apply(OTHER)).isNull();
    assertThat(match.apply(TOMBSTONE)).isSameAs(TOMBSTONE);
  }
}
