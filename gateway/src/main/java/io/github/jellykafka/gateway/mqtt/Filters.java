package io.github.jellykafka.gateway.mqtt;

/** MQTT's topic filters. */
final class Filters {
  private static final String SHARED = "$share/";

  private Filters() {}

  static boolean isBrokersOwn(String filter) {
    return filter.startsWith("$") && !filter.startsWith(SHARED);
  }

  static boolean matches(String filter, String topic) {
    int at = filter.startsWith(SHARED) ? filter.indexOf('/', SHARED.length()) + 1 : 0;
    int in = 0;
    while (at <= filter.length()) {
      int levelEnd = endOfLevel(filter, at);
      if (filter.startsWith("#", at)) {
        return true;
      }
      if (in > topic.length()) {
        return false;
      }
      int topicEnd = endOfLevel(topic, in);
      if (!filter.startsWith("+", at)
          && !(levelEnd - at == topicEnd - in
              && filter.regionMatches(at, topic, in, levelEnd - at))) {
        return false;
      }
      at = levelEnd + 1;
      in = topicEnd + 1;
    }
    return in > topic.length();
  }

  private static int endOfLevel(String text, int from) {
    int slash = text.indexOf('/', from);
    return slash < 0 ? text.length() : slash;
  }
}
