package io.github.jellykafka.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.Connector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Validation opens no port and no connection. */
class ValidationTest {
  private static final String TLS = "gateway.tls.certificate.file=c.pem gateway.tls.key.file=k.pem";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gateway.host=127.0.0.1 |",
        "gateway.host=::1 |",
        "gateway.host=0.0.0.0 | Other machines can reach",
        "gateway.host=0.0.0.0 gateway.token=t | Other machines can reach",
        "gateway.host=0.0.0.0 gateway.token= " + TLS + " | Other machines can reach",
        "gateway.host=0.0.0.0 gateway.token=t " + TLS + " |",
        "gateway.host=0.0.0.0 gateway.public=true |",
        "gateway.tls.key.file=k.pem | Set both",
        "gateway.cors.origins=https://app.example/ | no slash"
      })
  void aServerIsOnLoopbackUnlessGuardedOrPublic(String settings, String problem) {
    expect(
        new GatewaySinkConnector(),
        "topics=a gateway.kafka.bootstrap.servers=localhost:9092 " + settings,
        problem);
    expect(new GatewaySourceConnector(), "gateway.topics=a " + settings, problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "topics.regex=.* | topics.regex could expose",
        "topics=a transforms=hide | Transforms do not apply",
        "topics=a gateway.streams=s gateway.streams.s.ask=ASK{} |",
        "topics=a gateway.streams=s | Set gateway.streams.s.vocabulary",
        "topics=a gateway.streams.a.sources=x | not a setting of any stream",
        "topics=a gateway.streams=s gateway.streams.s.sources=x gateway.streams.s.aks=ASK{} | s.aks is not",
        "topics=a,b gateway.streams=s gateway.streams.s.sources=x | must be one of",
        "topics=a gateway.streams=s gateway.streams.s.sources=x gateway.streams.s.topic=b | must be one of",
        "topics=a gateway.streams=s gateway.streams.s.ask=SELECT*{} | ASK"
      })
  void aSinkServesNoMoreThanWasMeant(String settings, String problem) {
    expect(
        new GatewaySinkConnector(),
        "gateway.kafka.bootstrap.servers=localhost:9092 " + settings,
        problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mqtt.topics=$share/g/a/+/#,b |",
        "mqtt.topics=a/#/b | # only as the last",
        "mqtt.url=mqtt://user:secret@localhost | no user or password",
        "mqtt.url=mqtt://localhost:99999 | Write it as",
        "mqtt.tls.trust.file=c.pem | need mqtts://",
        "mqtt.error.topic=errors/# | has no + or #",
        "input.base.iri=relative | needs a scheme",
        "record.max.bytes=2000000 | raise producer.override.max.request.size",
        "record.max.bytes=2000000 producer.override.max.request.size=2000000 |"
      })
  void anMqttSourceNamesItsMistakes(String settings, String problem) {
    expect(
        new MqttSourceConnector(),
        "name=n topic=t mqtt.url=mqtt://localhost mqtt.topics=# " + settings,
        problem);
  }

  private static void expect(Connector connector, String settings, String problem) {
    Map<String, String> given =
        Stream.of(settings.split(" "))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (early, late) -> late));
    List<String> errors =
        connector.validate(given).configValues().stream()
            .flatMap(value -> value.errorMessages().stream())
            .toList();
    if (problem == null) {
      assertThat(errors).isEmpty();
    } else {
      assertThat(errors).singleElement().asString().contains(problem).doesNotContain("secret");
    }
  }
}
