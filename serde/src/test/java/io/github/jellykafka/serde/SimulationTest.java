package io.github.jellykafka.serde;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/**
 * Writers that crash and change vocabulary, a store that lags and fails, and a log that drops,
 * repeats and reorders. Set {@code simulation.seed} for another run.
 */
class SimulationTest {
  @SuppressWarnings("ArrayRecordComponent")
  private record Sent(RdfBatch batch, byte[] bytes) {}

  private static final int RECORDS = 1_000_000;
  private static final int WRITERS = 4;
  private static final int IN_FLIGHT = 500;

  private final Random random = new Random(Long.getLong("simulation.seed", 1));
  private final Rig rig = new Rig();
  private final JellyDeserializer[] readers = {rig.reader(), rig.reader()};
  private final Map<RecordKind, Integer> kinds = new EnumMap<>(RecordKind.class);
  private int stops;

  @Test
  void everyRecordThatArrivesDecodesToWhatWasWritten() {
    rig.slow = true;
    JellySerializer[] writers = new JellySerializer[WRITERS];
    int[] vocabularies = new int[WRITERS];
    List<Sent> inFlight = new ArrayList<>();
    for (int serial = 0; serial < RECORDS; serial++) {
      disturb();
      int writer = random.nextInt(WRITERS);
      if (writers[writer] == null || oneIn(40_000)) {
        writers[writer] = rig.writer();
      }
      if (oneIn(15_000)) {
        vocabularies[writer] = random.nextInt(12);
      }
      int partition = random.nextInt(3);
      RdfBatch batch = Readings.of(vocabularies[writer] + partition / 2, serial, random.nextInt(7));
      byte[] bytes =
          oneIn(4)
              ? writers[writer].serialize("t", batch)
              : writers[writer].serialize(new TopicPartition("t", partition), batch);
      if (!oneIn(10)) {
        inFlight.add(new Sent(batch, bytes));
      }
      while (inFlight.size() > IN_FLIGHT) {
        int any = random.nextInt(inFlight.size());
        read(inFlight.get(any));
        if (!oneIn(10)) {
          inFlight.set(any, inFlight.get(inFlight.size() - 1));
          inFlight.remove(inFlight.size() - 1);
        }
      }
    }
    inFlight.forEach(this::read);

    assertThat(kinds.get(RecordKind.DEPENDENT)).isGreaterThan(RECORDS / 2);
    assertThat(kinds.get(RecordKind.KEY_FRAME)).isGreaterThan(100);
    assertThat(kinds.get(RecordKind.STANDALONE)).isGreaterThan(1_000);
    assertThat(rig.stored).hasSizeGreaterThan(20);
    assertThat(rig.fetches.get()).isGreaterThan(100);
    assertThat(stops).isPositive();
  }

  private void disturb() {
    rig.millis += 5;
    if (oneIn(200)) {
      rig.acknowledge();
    }
    if (oneIn(rig.down ? 3_000 : 30_000)) {
      rig.down = !rig.down;
    }
    if (oneIn(10_000)) {
      readers[random.nextInt(readers.length)] = rig.reader();
    }
  }

  private void read(Sent sent) {
    kinds.merge(RecordInfo.of(sent.bytes()).kind(), 1, Integer::sum);
    JellyDeserializer reader = readers[random.nextInt(readers.length)];
    RdfBatch read;
    try {
      read = reader.deserialize("t", sent.bytes());
    } catch (TablesUnavailableException e) {
      // A reader may stop only while the store is down, and must succeed once it is back.
      assertThat(rig.down).isTrue();
      stops++;
      rig.down = false;
      read = reader.deserialize("t", sent.bytes());
    }
    if (!read.equals(sent.batch())) {
      assertThat(read.quads()).isEqualTo(sent.batch().quads());
    }
  }

  private boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }
}
