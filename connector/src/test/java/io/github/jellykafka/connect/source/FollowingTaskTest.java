package io.github.jellykafka.connect.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class FollowingTaskTest {
  @Test
  void givesNoMoreWhileTooManyRecordsAreUnanswered() throws InterruptedException {
    FollowingTask task =
        new FollowingTask(2) {
          @Override
          protected void open(Map<String, String> settings) {}

          @Override
          protected List<FollowedRecord> next() {
            return List.of(
                new FollowedRecord(Map.of(), Map.of(), "t", Piece.endOf("s"), fate -> {}));
          }

          @Override
          public void stop() {}
        };
    List<SourceRecord> first = task.poll();
    assertThat(task.poll()).hasSize(1);
    assertThat(task.poll()).isNull();

    task.commitRecord(first.get(0), null);
    assertThat(task.poll()).hasSize(1);
  }
}
