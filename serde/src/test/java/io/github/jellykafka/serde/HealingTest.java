package io.github.jellykafka.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A writer's checks of the tables topic. The integration tests have them against a broker. */
class HealingTest {
  private final Rig rig = new Rig();
  private final JellySerializer writer = rig.writer();

  @Test
  void checksGoOnThroughAnOutageAndEndWithTheWriter() {
    send("t", 0);
    send("t", 1);
    send("other", 2);
    Set<Long> sets = Set.copyOf(rig.stored.keySet());
    assertThat(sets).hasSizeGreaterThan(2);

    rig.deleteTopic();
    rig.down = true;
    rig.runChecks();
    rig.down = false;
    rig.runChecks();
    assertThat(rig.stored).containsOnlyKeys(sets);

    writer.close();
    rig.runChecks();
    assertThat(rig.scheduled).isEmpty();
  }

  @Test
  void aPolicyThatCannotBeMendedIsAnErrorThatIsRepeatedAtIntervals() {
    send("t", 0);
    rig.policy = "delete";
    long risks = SerdeMetrics.RISKS.sum();

    assertThat(logOfChecks()).contains("ERROR", "unreadable", "'delete'", "not authorized");
    assertThat(logOfChecks()).isEmpty();
    rig.millis += 300_000;
    assertThat(logOfChecks()).contains("ERROR");
    assertThat(SerdeMetrics.RISKS.sum()).isEqualTo(risks + 3);
  }

  @Test
  void copiesOfTheSetsLongestOutOfUseGiveWay() {
    StoredSets sets = new StoredSets();
    TableStore.Log log = rig.open("t");
    byte[] third = new byte[StoredSets.MOST_BYTES / 3];
    for (long hash : new long[] {1, 2, 3, 1, 4}) {
      sets.put(hash, third, log, 0);
    }
    rig.deleteTopic();

    assertThat(sets.missingFrom(rig.open("t"))).containsOnlyKeys(3L, 1L, 4L);
  }

  private void send(String topic, int vocabulary) {
    for (int i = 0; i < 3_000; i++) {
      writer.serialize(topic, Readings.of(vocabulary, i, 10));
    }
  }

  private String logOfChecks() {
    PrintStream before = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      rig.runChecks();
    } finally {
      System.setErr(before);
    }
    return log.toString(UTF_8);
  }
}
