package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Connector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Connect's validate API says, and beside which setting. */
class ValidationTest {
  private static final String URL = "http://127.0.0.1:1/ds";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sparql.mode=add | sparql.graph.store.url | Set sparql.graph.store.url or sparql.update.url
      sparql.update.url=URL;sparql.mdoe=delete | sparql.mdoe | nearest is sparql.mode
      sparql.update.url=URL;sparql.password=hunter2 | sparql.password | nearest is sparql.auth.password
      sparql.update.url=URL;consumer.override.isolation.level= | consumer.override.isolation.level | =read_committed
      sparql.update.url=localhost:3030/ds | sparql.update.url | like http://host
      sparql.update.url=http://ann:hunter2@127.0.0.1/ | sparql.update.url | sparql.auth.password
      sparql.graph.store.url=URL?graph=urn:g | sparql.graph.store.url | name it in sparql.graph
      sparql.graph.store.url=URL;sparql.mode=delete | sparql.update.url | cannot delete
      sparql.update.url=URL;sparql.mode=upsert | sparql.mode | REPLACE
      sparql.update.url=URL;sparql.blank.nodes=keep | sparql.blank.nodes | skolemize
      sparql.update.url=URL;sparql.graph=people | sparql.graph | absolute
      sparql.update.url=URL;sparql.skolem.prefix=urn:a> | sparql.skolem.prefix | U+003E
      sparql.update.url=URL;sparql.auth.type=digest;sparql.auth.username=a | sparql.auth.password | digest needs
      sparql.update.url=URL;sparql.auth.token=hunter2 | sparql.auth.token | sparql.auth.type=none
      sparql.update.url=URL;sparql.auth.type=bearer;sparql.auth.token=Bearer hunter2 | sparql.auth.token | token alone
      sparql.update.url=URL;sparql.http.headers=hunter2 | sparql.http.headers | line 1
      sparql.update.url=URL;sparql.http.headers=Host: hunter2 | sparql.http.headers | line 1
      sparql.update.url=URL;sparql.ssl.truststore.location=absent.p12 | sparql.ssl.truststore.location | absent.p12
      """)
  void ofTheSink(String settings, String setting, String message) {
    assertOnlyError(new SparqlSinkConnector(), settings, setting, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sparql.query=SELECT * {} | sparql.query | use CONSTRUCT or DESCRIBE
      sparql.query=CONSTRUCT WHERE { ?s ?p | sparql.query | line 1
      sparql.query=CONSTRUCT WHERE { ?s x:p ?o } | sparql.query | x:p
      sparql.query=DESCRIBE <urn:a> FROM <urn:g>;sparql.graph=urn:h | sparql.query | FROM of its own
      sparql.watermark.variable=t | sparql.watermark.variable | needs a CONSTRUCT
      sparql.query=CONSTRUCT WHERE { ?s ?p ?o };sparql.watermark.variable=t | sparql.watermark.variable | no ?t, only [?s, ?p, ?o]
      sparql.query=CONSTRUCT WHERE { ?s ?p ?o } LIMIT 5;sparql.watermark.variable=?o | sparql.query | Remove LIMIT
      errors.tolerance=all | errors.tolerance | Remove
      record.max.statement=5 | record.max.statement | nearest is record.max.statements
      record.max.bytes=2000000 | record.max.bytes | producer.override.max.request.size
          sparql.watermark.initial=1 | sparql.watermark.variable | needs
      sparql.watermark.initial=<urn:a> | sparql.watermark.initial | must be a number
      sparql.watermark.initial=2024-01-01 | sparql.watermark.initial | xsd:dateTime
      """)
  void ofTheSource(String settings, String setting, String message) {
    assertOnlyError(
        new SparqlSourceConnector(), "topic=t;sparql.query.url=URL;" + settings, setting, message);
  }

  @Test
  void everySecretIsAPassword() {
    assertThat(new SparqlSinkConnector().config().configKeys().values())
        .filteredOn(key -> key.name.matches(".*(password|secret|token|headers)"))
        .hasSize(7)
        .allMatch(key -> key.type == ConfigDef.Type.PASSWORD);
  }

  @Test
  void refusesAMalformedOffset() {
    SparqlSourceConnector connector = new SparqlSourceConnector();
    assertThat(connector.alterOffsets(Map.of(), Map.of(Map.of(), Map.of("watermark", "7"))))
        .isTrue();
    assertThatThrownBy(
            () -> connector.alterOffsets(Map.of(), Map.of(Map.of(), Map.of("watermark", "1 } #"))))
        .hasMessageContaining("Invalid offset");
  }

  private static void assertOnlyError(
      Connector connector, String settings, String setting, String message) {
    List<ConfigValue> wrong =
        connector
            .validate(Harness.settings(settings.replace("URL", URL).split(";", -1)))
            .configValues()
            .stream()
            .filter(value -> !value.errorMessages().isEmpty())
            .toList();
    assertThat(wrong).extracting(ConfigValue::name).containsExactly(setting);
    assertThat(wrong.get(0).errorMessages().toString()).contains(message).doesNotContain("hunter2");
  }
}
