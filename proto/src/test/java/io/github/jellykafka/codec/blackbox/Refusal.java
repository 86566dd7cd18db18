package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jellykafka.codec.internal.records.RecordDecoder;
import java.util.Arrays;
import org.junit.jupiter.api.DynamicTest;

/** Builds a test that a stream in text format is refused for one cause. */
final class Refusal {
  private Refusal() {}

  /** The stream must be refused as a file, as a record, and by the model too. */
  static DynamicTest of(String rule, String cause, String... frames) {
    return dynamicTest(
        rule,
        () -> {
          byte[] file = delimited(Arrays.stream(frames).map(Frames::frame).toList());
          Frames.assertRefused(() -> Frames.read(file), cause);
          Frames.assertRefused(() -> new RecordDecoder().decode(file), cause);
          assertThatThrownBy(() -> ModelStream.read(Frames.parse(file)))
              .isInstanceOf(ModelStream.Invalid.class);
        });
  }
}
