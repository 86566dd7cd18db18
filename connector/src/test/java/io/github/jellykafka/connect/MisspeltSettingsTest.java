package io.github.jellykafka.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.file.RdfFileSinkConnector;
import io.github.jellykafka.connect.file.RdfFileSourceConnector;
import io.github.jellykafka.connect.sparql.SparqlSinkConnector;
import io.github.jellykafka.connect.sparql.SparqlSourceConnector;
import io.github.jellykafka.connect.transforms.MatchVocabulary;
import io.github.jellykafka.serde.UnknownSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisspeltSettingsTest {
  private static final List<ConfigDef> CONNECTORS =
      List.of(
          new RdfFileSourceConnector().config(),
          new RdfFileSinkConnector().config(),
          new SparqlSourceConnector().config(),
          new SparqlSinkConnector().config());

  @Test
  void anyTwoNeighbouringLettersThatChangePlacesAreNoticed() {
    for (ConfigDef definition : CONNECTORS) {
      for (String name : definition.names()) {
        for (int i = 1; i < name.length(); i++) {
          String slip =
              name.substring(0, i - 1)
                  + name.charAt(i)
                  + name.charAt(i - 1)
                  + name.substring(i + 1);
          if (!slip.equals(name)) {
            assertThat(UnknownSettings.in(Map.of(slip, ""), definition)).containsOnlyKeys(slip);
          }
        }
      }
    }
  }

  @Test
  void theWorkersSettingsAreLeftAlone() {
    Map<String, String> workers =
        Stream.of(
                ("name connector.class tasks.max task.class topics topics.regex transforms predicates"
                        + " errors.tolerance errors.log.enable header.converter key.converter"
                        + " value.converter.jelly.tables.topic topic.creation.default.partitions"
                        + " exactly.once.support transaction.boundary offsets.storage.topic"
                        + " config.action.reload consumer.override.group.id confluent.license")
                    .split(" ", -1))
            .collect(Collectors.toMap(name -> name, name -> ""));

    assertThat(CONNECTORS)
        .allMatch(definition -> UnknownSettings.in(workers, definition).isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"jelly.table.topic, jelly.tables.topic", "output.fromat, output.format"})
  void theConverterNamesTheNearest(String slip, String meant) {
    assertThatThrownBy(() -> new JellyConverter().configure(Map.of(slip, "x"), false))
        .hasMessage("There is no setting " + slip + ". The nearest is " + meant);
  }

  @Test
  void aTransformNamesTheNearest() {
    assertThatThrownBy(
            () -> new MatchVocabulary<>().configure(Map.of("prefixes", "a:", "inverse", "true")))
        .hasMessageContaining("The nearest is invert");
  }
}
