package io.github.jellykafka.serde;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.internal.records.RecordInfo;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One serializer with more busy topics than it keeps state for. */
class ManyTopicsTest {
  private final Rig rig = new Rig();
  private final JellySerializer writer = rig.writer();
  private int serial;

  @ParameterizedTest(name = "{0} topics, each with a record every {1} ms")
  @CsvSource({"130, 0", "300, 0", "130, 30000"})
  void asManyAsThereIsRoomForKeepTheirTables(int topics, int pauseMillis) {
    for (int round = 0; round < 700; round++) {
      sendToEach(0, topics);
      rig.millis += pauseMillis;
    }

    assertThat(sendToEach(0, topics)).isEqualTo(WriterState.TOPICS);
  }

  @Test
  void busyTopicsTakeThePlaceOfQuietOnes() {
    int quiet = WriterState.TOPICS;
    for (int round = 0; round < 2_000; round++) {
      if (round % 100 == 0) {
        sendToEach(0, quiet);
        rig.millis += 60_000;
      }
      sendToEach(quiet, quiet + 20);
    }

    assertThat(sendToEach(quiet, quiet + 20)).isEqualTo(20);
  }

  /** Sends a record to each topic of the range, and counts those that use shared tables. */
  private long sendToEach(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(topic -> writer.serialize("t" + topic, Readings.of(0, serial++, 20)))
        .filter(record -> RecordInfo.of(record).reference() != null)
        .count();
  }
}
