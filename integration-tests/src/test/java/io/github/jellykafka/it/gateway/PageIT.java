package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page at /, in Chromium. It leaves a screenshot in target/gateway-page.png. */
class PageIT {
  private static final String MARKUP = "<img src=x onerror=document.title='markup'><b>bold</b>";

  @TempDir Path directory;

  @Test
  void showsStreamsRatesAndLiveStatementsAsText() throws IOException {
    Topics topics = Topics.shared();
    String weather = topics.create("weather", 2);
    String other = topics.create("catalogue", 1);
    topics.send(List.of(observation(weather, 0), Items.record(other, 0, Items.text(1))));
    try (Browser browser = new Browser(directory);
        Gateway gateway =
            new Gateway().sink(List.of(weather, other), "gateway.token", "page-secret")) {
      browser.open(gateway.uri("/"));
      Cluster.await()
          .until(() -> browser.evaluate("document.getElementById('login').hidden").equals("false"));
      browser.type("#token", "page-secret");
      browser.click("#login button");
      Cluster.await()
          .until(
              () ->
                  browser.text("#state").equals("live")
                      && browser.text("#items").contains("observation/0"));

      ProducerRecord<byte[], byte[]> markup =
          Items.record(weather, 0, "<urn:note> <urn:says> \"" + MARKUP + "\" .");
      markup.headers().add("rdf.source", MARKUP.getBytes(UTF_8));
      topics.send(
          List.of(
              observation(weather, 1),
              new ProducerRecord<>(weather, 0, null, new byte[] {1}),
              markup,
              observation(weather, 2)));
      Cluster.await()
          .until(
              () ->
                  browser.text("#items").contains("observation/2")
                      && browser.text("#streams td:nth-child(4)").equals("5"));
      assertThat(browser.text("#streams td:nth-child(2)")).isNotEqualTo("0");
      browser.screenshot(Project.root().resolve("integration-tests/target/gateway-page.png"));
      assertThat(browser.text("#items"))
          .contains("\"" + MARKUP + "\"", "· " + MARKUP + " ·", "is not RDF");
      assertThat(
              browser.evaluate(
                  "document.querySelectorAll('#items img, #items b').length + document.title"))
          .isEqualTo("0jelly-kafka streams");

      browser.click("#pause");
      Deployed sink = gateway.connector(0);
      sink.worker().client().stop(sink.name());
      Cluster.await().until(() -> browser.text("#state").equals("reconnecting"));
      topics.send(List.of(observation(weather, 3)));
      sink.worker().client().resume(sink.name());
      browser.click("#pause");
      Cluster.await().until(() -> browser.text("#items").contains("observation/3"));
      assertThat(browser.evaluate("document.querySelectorAll('#items li').length")).isEqualTo("6");

      browser.click("#streams tr:nth-child(2) button");
      Cluster.await().until(() -> browser.text("#items").contains("<urn:item:1>"));
      assertThat(browser.text("#items")).doesNotContain("observation");
    }
  }

  private static ProducerRecord<byte[], byte[]> observation(String topic, int number) {
    return Items.record(
        topic,
        0,
        """
        @prefix sosa: <http://www.w3.org/ns/sosa/> .
        <https://example.org/observation/%d> sosa:madeBySensor <https://example.org/roof> ;
            sosa:hasSimpleResult 2%d.5 ; <http://www.w3.org/2000/01/rdf-schema#label> "Température"@fr .
        """
            .formatted(number, number));
  }
}
