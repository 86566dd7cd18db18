package io.github.jellykafka.gateway.mqtt;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SessionTest {
  @Test
  void filtersMatchAsTheirRegularExpressionsDo() {
    Random random = new Random(1);
    for (int n = 0; n < 20_000; n++) {
      String topic = levels(random, "a", "ab", "b", "");
      String filter = levels(random, "a", "ab", "+", "") + (random.nextBoolean() ? "/#" : "");
      boolean expected = topic.matches(filter.replace("+", "[^/]*").replace("/#", "(/.*)?"));
      assertThat(Filters.matches(filter, topic)).as("%s on %s", filter, topic).isEqualTo(expected);
      assertThat(Filters.matches("$share/group/" + filter, topic)).isEqualTo(expected);
      assertThat(Filters.matches("#", topic)).isTrue();
    }
  }

  @Test
  void theBacklogOfAnOldFilterDoesNotCountForANewOne() {
    Session session = new Session(List.of("a/#"), Map.of(), Map.of("a/1", true));
    assertThat(session.removed()).containsExactly("a/1");
    session.unsubscribed();
    session.received("a/1", false);
    assertThat(session.bookmark().offset()).isEqualTo(Map.of("a/#", false));
    session.received("a/2", false);
    assertThat(session.filters(true)).containsExactly("a/#");
    session.lost();
    assertThat(session.filters(true)).isEmpty();
  }

  private static String levels(Random random, String... choices) {
    return random
        .ints(1 + random.nextInt(3), 0, choices.length)
        .mapToObj(i -> choices[i])
        .collect(joining("/"));
  }
}
