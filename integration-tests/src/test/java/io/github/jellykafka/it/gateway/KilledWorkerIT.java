package io.github.jellykafka.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A worker is killed while clients publish and subscribe through it. It is of Kafka 3.9 and has no
 * exactly-once sources, which the shared worker covers.
 */
@OnBothWorkers
class KilledWorkerIT {
  private static final int MESSAGES = 3000;
  private static final int MQTT_FROM = 1_000_000;

  @TempDir Path directory;

  @Test
  void nothingAcknowledgedIsLostAndSubscribersMissNothing() throws Exception {
    String topic = Topics.shared().create("killed", 3);
    String path = "/streams/" + topic;
    Installation oldest =
        new Installation(
            Project.root().resolve("integration-tests/kafka-3.9/target/libs"),
            Cluster.installation().pluginPath(),
            ChildJvm.LIGHT);
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Mosquitto broker = new Mosquitto(directory);
        Worker worker =
            Cluster.newWorker(
                oldest, Cluster.broker(), Map.of("exactly.once.source.support", "disabled"));
        Gateway doomed = new Gateway(worker).sink(List.of(topic)).source(List.of(topic));
        Deployed version5 =
            broker.source(worker, topic, "input.format", "nquads", "mqtt.topics", "five");
        Deployed version3 =
            broker.source(
                worker,
                topic,
                "input.format",
                "nquads",
                "mqtt.topics",
                "three",
                "mqtt.version",
                "3.1.1");
        Gateway survivor = new Gateway().sink(List.of(topic))) {
      Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
      AtomicInteger next = new AtomicInteger();
      for (int sender = 0; sender < 8; sender++) {
        threads.execute(() -> postUntilCutOff(doomed, path, next, acknowledged));
      }

      List<Reply.Event> seen = new ArrayList<>();
      try (Reply reply = doomed.events(path + "?from=earliest", "Accept-Encoding", "gzip")) {
        while (acknowledged.size() < 50) {
          seen.addAll(reply.items(1));
        }
        var five = threads.submit(() -> broker.publishLines("five", lines(MQTT_FROM)));
        var three = threads.submit(() -> broker.publishLines("three", lines(MQTT_FROM + MESSAGES)));
        // It dies as soon as both subscriptions have stored their first messages.
        Set<String> sources = new HashSet<>();
        while (!sources.containsAll(List.of("mqtt:five", "mqtt:three"))) {
          seen.addAll(reply.items(1));
          sources.add(seen.get(seen.size() - 1).mark().get("source").getAsString());
        }
        worker.process().kill();
        five.get();
        three.get();
        assertThatThrownBy(
                () -> {
                  while (true) {
                    seen.addAll(reply.items(1));
                  }
                })
            .isInstanceOf(IOException.class);
      }
      threads.shutdown();
      assertThat(threads.awaitTermination(Cluster.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
      broker.publishLines("five", Items.text(MQTT_FROM + 2 * MESSAGES));

      worker.start();
      List<Integer> published = Items.range(MQTT_FROM, MQTT_FROM + 2 * MESSAGES + 1);
      Cluster.await()
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> new HashSet<>(stored(topic)).containsAll(published));
      version5.awaitRunning();
      version3.awaitRunning();
      List<Integer> stored = stored(topic);
      assertThat(new HashSet<>(stored)).containsAll(acknowledged);

      Cluster.await()
          .ignoreExceptions()
          .until(() -> doomed.status(topic).get("available").getAsBoolean());
      for (Gateway server : List.of(survivor, doomed)) {
        try (Reply reply = server.events(path, "Last-Event-ID", seen.get(seen.size() - 1).id())) {
          List<Integer> all = new ArrayList<>(Items.numbers(seen));
          all.addAll(Items.numbers(reply.items(stored.size() - seen.size())));
          Collections.sort(all);
          assertThat(all).isEqualTo(stored);
        }
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static void postUntilCutOff(
      Gateway gateway, String path, AtomicInteger next, Set<Integer> acknowledged) {
    try {
      for (int n = next.getAndIncrement(); n < MQTT_FROM; n = next.getAndIncrement()) {
        if (gateway.post(path, "application/n-quads", Items.text(n)).statusCode() == 200) {
          acknowledged.add(n);
        }
      }
    } catch (UncheckedIOException e) {
      // The worker has been killed.
    }
  }

  private static String lines(int from) {
    return IntStream.range(from, from + MESSAGES)
        .mapToObj(Items::text)
        .collect(Collectors.joining());
  }

  private static List<Integer> stored(String topic) {
    return Items.numbers(Items.stored(topic).toString()).stream().sorted().toList();
  }
}
