package io.github.jellykafka.gateway;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.AskFilter;
import io.github.jellykafka.functions.HeaderFilter;
import io.github.jellykafka.functions.VocabularyFilter;
import io.github.jellykafka.gateway.model.Settings;
import io.github.jellykafka.gateway.stream.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A stream that is defined by the settings {@code gateway.streams.NAME.*}. */
record DerivedStream(String name, Settings settings) {
  static final String STREAMS = "gateway.streams";

  private static final Set<String> PARTS = Set.of("topic", "vocabulary", "sources", "ask");

  /** It may be left out if there is only one. */
  String topic(List<String> topics) {
    String topic = part("topic");
    if (topic.isEmpty() && topics.size() == 1) {
      return topics.get(0);
    }
    if (!topics.contains(topic)) {
      throw new IllegalArgumentException(prefix() + "topic must be one of the connector's topics");
    }
    return topic;
  }

  /**
   * Throws an {@link IllegalArgumentException} if the settings are wrong. A slip must not widen a
   * stream.
   */
  Selection selection() {
    if (!name.matches("[\\w.-]+")) {
      throw new IllegalArgumentException(
          "A stream's name has only letters, digits, '.', '_' and '-'");
    }
    List<String> vocabulary = list("vocabulary");
    List<String> sources = list("sources");
    String ask = part("ask");
    if (vocabulary.isEmpty() && sources.isEmpty() && ask.isEmpty()) {
      throw new IllegalArgumentException("Set " + prefix() + "vocabulary, .sources or .ask");
    }
    Predicate<RdfBatch> statements =
        vocabulary.isEmpty() ? batch -> true : new VocabularyFilter(vocabulary);
    return new Selection(
        sources.isEmpty()
            ? source -> true
            : HeaderFilter.oneOf(HeaderFilter.SOURCE, sources)::accepts,
        ask.isEmpty() ? statements : statements.and(new AskFilter(ask)));
  }

  /** Whether the setting is one of this stream's. */
  boolean owns(String setting) {
    return setting.startsWith(prefix()) && PARTS.contains(setting.substring(prefix().length()));
  }

  private List<String> list(String part) {
    return Arrays.stream(part(part).split(","))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .toList();
  }

  private String part(String part) {
    return settings.given(prefix() + part);
  }

  private String prefix() {
    return STREAMS + "." + name + ".";
  }
}
