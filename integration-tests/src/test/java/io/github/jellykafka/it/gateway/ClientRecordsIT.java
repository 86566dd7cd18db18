package io.github.jellykafka.it.gateway;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Topics;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The records that clients' documents become, and the answer that each of them gets. */
@OnBothWorkers
class ClientRecordsIT {
  private final String topic = Topics.shared().create("clients", 1);

  @Test
  void equalMessagesAreAllStored(@TempDir Path directory) throws Exception {
    try (Mosquitto broker = new Mosquitto(directory);
        Deployed source = broker.source(Cluster.worker(), topic, "input.format", "ntriples")) {
      broker.publishLines(topic + "/a", Items.text(1).repeat(3000));

      source.await(() -> Items.stored(topic).size() == 3000);
      source.await(() -> broker.log().split("Received PUBACK from jelly", -1).length - 1 == 3000);
    }
  }

  @Test
  void equalPostsAreAllConfirmed() {
    try (Gateway gateway = new Gateway().source(List.of(topic))) {
      HttpRequest post =
          HttpRequest.newBuilder(gateway.uri("/streams/" + topic))
              .header("Content-Type", "text/turtle")
              .POST(HttpRequest.BodyPublishers.ofString(Items.text(1)))
              .build();

      assertThat(
              Stream.generate(
                      () -> Gateway.HTTP.sendAsync(post, HttpResponse.BodyHandlers.ofString()))
                  .limit(50)
                  .toList())
          .map(CompletableFuture::join)
          .allMatch(reply -> reply.statusCode() == 200);
      assertThat(Items.stored(topic)).hasSize(50);
    }
  }

  @Test
  void aPostThatIsFilteredOutIsConfirmed() {
    try (Gateway gateway =
        new Gateway()
            .source(
                List.of(topic),
                "transforms",
                "t",
                "transforms.t.type",
                "org.apache.kafka.connect.transforms.Filter")) {
      assertThat(gateway.post("/streams/" + topic, "text/turtle", Items.text(1)).statusCode())
          .isEqualTo(200);
      assertThat(Items.stored(topic)).isEmpty();
    }
  }

  @Test
  void theFramesOfAKeyedStreamContinueItsFirst() throws Exception {
    String turtle = IntStream.range(0, 100).mapToObj(Items::text).collect(joining());
    try (Gateway gateway = new Gateway().source(List.of(topic))) {
      Map<String, ?> call =
          Map.of("publish", topic, "turtle", turtle, "metadata", Map.of("key", "urn:g"));
      assertThat(Programs.grpc(gateway.port, List.of(call))).map(GrpcIT::status).containsOnly("OK");

      assertThat(Items.stored(topic)).hasSize(100);
      List<String> marks =
          Topics.shared().read(topic).stream()
              .map(record -> Items.header(record, "jelly.continues"))
              .toList();
      assertThat(marks.get(0)).isNull();
      assertThat(marks.subList(1, marks.size())).containsOnly("true");
    }
  }
}
