package io.github.jellykafka.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  private static final String PASSWORD = "sparql.auth.password";

  private final ConnectorSettings source = Source.endpoint("http://from", null, null).settings();
  private final ConnectorSettings sink = StoreTarget.update("http://to", null).sink();

  @Test
  void eachSettingGoesWhereItIsDefined() {
    Map<String, String> worker =
        Overrides.apply(
            Map.of(
                "sparql.target.graph",
                "a:g",
                "sparql.mode",
                "delete",
                "sink." + PASSWORD,
                "secret",
                "producer.compression.type",
                "lz4",
                "worker.offset.flush.timeout.ms",
                "1"),
            source,
            sink,
            false);

    assertThat(source.toMap())
        .containsEntry("sparql.target.graph", "a:g")
        .doesNotContainKey(PASSWORD);
    assertThat(sink.toMap())
        .containsEntry("sparql.mode", "delete")
        .containsEntry(PASSWORD, "secret");
    assertThat(worker)
        .isEqualTo(Map.of("producer.compression.type", "lz4", "offset.flush.timeout.ms", "1"));
  }

  @Test
  void aSharedKeyMeansTheSourceWhenTheSinkIsOurs() {
    Overrides.apply(Map.of(PASSWORD, "secret"), source, sink, true);

    assertThat(source.toMap()).containsKey(PASSWORD);
    assertThat(sink.toMap()).doesNotContainKey(PASSWORD);
  }

  @ParameterizedTest
  @CsvSource({
    "sparql.auth.password, either connector",
    "tasks.max, either connector",
    "source.transforms, at the sink",
    "files.after.read, cannot change",
    "sparql.typo, neither connector",
    "sink.sparql.typo, has no setting",
    "errors.tolerance, cannot change",
    "sink.errors.tolerance, cannot change",
    "topic, cannot change"
  })
  void refusesWithoutShowingTheValue(String key, String why) {
    assertThatThrownBy(() -> Overrides.apply(Map.of(key, "secret"), source, sink, false))
        .hasMessageContaining(why)
        .hasMessageNotContaining("secret");
  }
}
