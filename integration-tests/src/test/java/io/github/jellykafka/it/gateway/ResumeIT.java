package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Resuming and replay against a real log, by a server with room for only a few windows. */
class ResumeIT {
  private static final Map<String, String> TOPICS = new LinkedHashMap<>();
  private static Gateway gateway;

  @BeforeAll
  static void start() {
    for (String name : List.of("old", "trimmed", "transactional", "growing", "replaced", "bulky")) {
      TOPICS.put(name, Topics.shared().create(name, 2));
    }
    Items.send(TOPICS.get("old"), 2, 0, 3000);
    Items.send(TOPICS.get("trimmed"), 2, 0, 1000);
    gateway =
        new Gateway()
            .sink(
                List.copyOf(TOPICS.values()),
                "gateway.memory.bytes",
                "200000",
                "gateway.slow.timeout.ms",
                "2000");
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @Test
  void aClientGoesFromTheLogIntoTheLiveStreamWithNoGap() throws IOException {
    String topic = TOPICS.get("old");
    List<Reply.Event> events = new ArrayList<>();
    Random random = new Random(7);
    while (events.size() < 2900) {
      String[] resume =
          events.isEmpty()
              ? new String[0]
              : new String[] {"Last-Event-ID", events.get(events.size() - 1).id()};
      try (Reply reply = gateway.events("/streams/" + topic + "?from=earliest", resume)) {
        events.addAll(reply.items(Math.min(2900 - events.size(), 1 + random.nextInt(700))));
      }
    }
    try (Reply reply =
        gateway.events(
            "/streams/" + topic + "?from=" + events.get(2899).id(), "Accept-Encoding", "gzip")) {
      Items.send(topic, 2, 3000, 3100);
      events.addAll(reply.items(200));
    }
    List<Integer> numbers = Items.numbers(events);
    assertThat(numbers.stream().sorted().toList()).isEqualTo(Items.range(0, 3100));
    assertThat(numbers.stream().filter(n -> n % 2 == 0).toList()).isSorted();
    assertThat(gateway.count(topic, "log-reads")).isPositive();
  }

  @Test
  void aClientIsToldThatItsItemsAreGone() throws Exception {
    String topic = TOPICS.get("trimmed");
    String id;
    try (Reply reply = gateway.events("/streams/" + topic + "?from=earliest")) {
      id = reply.items(1).get(0).id();
    }
    try (Admin admin = Cluster.broker().admin()) {
      admin
          .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(100)))
          .all()
          .get();
    }
    HttpResponse<String> gone =
        gateway.get("/streams/" + topic, "Last-Event-ID", id, "Accept", "text/event-stream");
    assertThat(gone.statusCode()).isEqualTo(410);
    assertThat(gone.body()).contains("no longer keeps");
    assertThat(gateway.get("/streams/" + topic + "?from=" + id.substring(0, 9) + "9999.500").body())
        .contains("past the end");
    try (Reply reply = gateway.events("/streams/" + topic + "?from=earliest")) {
      assertThat(Items.numbers(reply.items(900)))
          .doesNotHaveDuplicates()
          .doesNotContain(199)
          .contains(201);
    }
  }

  @Test
  void abortedRecordsAreNeverServed() throws IOException {
    String topic = TOPICS.get("transactional");
    try (Reply live = gateway.events("/streams/" + topic);
        var producer =
            Topics.shared()
                .producer(new ByteArraySerializer(), Map.of("transactional.id", topic))) {
      producer.initTransactions();
      for (int n = 0; n < 3; n++) {
        producer.beginTransaction();
        var unused = producer.send(Items.record(topic, 0, Items.text(n)));
        producer.flush();
        if (n == 1) {
          producer.abortTransaction();
        } else {
          producer.commitTransaction();
        }
      }
      List<Reply.Event> events = live.items(2);
      assertThat(Items.numbers(events)).containsExactly(0, 2);
      assertThat(
              Items.numbers(
                  gateway.get("/streams/" + topic + "?wait=60&from=" + events.get(0).id()).body()))
          .containsExactly(2);
    }
  }

  @Test
  void aSubscriberGetsPartitionsThatAreAdded() throws Exception {
    String topic = TOPICS.get("growing");
    try (Reply reply = gateway.events("/streams/" + topic);
        Admin admin = Cluster.broker().admin()) {
      admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(4))).all().get();
      Items.send(topic, 4, 0, 8);
      assertThat(Items.numbers(reply.items(8)))
          .containsExactlyInAnyOrderElementsOf(Items.range(0, 8));
    }
  }

  @Test
  void anIdDoesNotCarryOverToANewTopicOfTheSameName() throws Exception {
    String topic = TOPICS.get("replaced");
    String id;
    try (Reply reply = gateway.events("/streams/" + topic);
        Admin admin = Cluster.broker().admin()) {
      Items.send(topic, 1, 0, 1);
      id = reply.items(1).get(0).id();
      admin.deleteTopics(List.of(topic)).all().get();
      Items.send(topic, 1, 10, 15);
      Reply.Event end = reply.items(1).get(0);
      assertThat(end.data()).contains("\"status\":\"503\"");
      assertThat(end.id()).isEqualTo(id);
    }
    Cluster.await()
        .until(
            () -> gateway.get("/streams/" + topic + "?wait=0&from=" + id).statusCode(),
            status -> status == 410);
    assertThat(Items.numbers(gateway.get("/streams/" + topic + "?wait=60&from=earliest").body()))
        .startsWith(10);
  }

  @Test
  void aClientThatStopsReadingIsCutOffAndHoldsNobodyUp() throws Exception {
    String topic = TOPICS.get("bulky");
    int count = 48;
    try (Socket stalled = new Socket();
        Socket stalledWebSocket = new Socket()) {
      request(stalled, gateway, topic, "Accept: text/event-stream");
      request(
          stalledWebSocket,
          gateway,
          topic,
          "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==");
      gateway.awaitCount(topic, "subscribers", 2);
      String padding = "<urn:a> <urn:b> \"" + "x".repeat(400_000) + "\" .";
      Topics.shared()
          .send(
              IntStream.range(0, count)
                  .mapToObj(n -> Items.record(topic, 0, Items.text(n) + padding))
                  .toList());
      try (Reply other =
          gateway.events("/streams/" + topic + "?from=earliest", "Accept-Encoding", "gzip")) {
        assertThat(Items.numbers(other.items(count))).isEqualTo(Items.range(0, count));
      }
      gateway.awaitCount(topic, "slow-disconnects", 2);
      gateway.awaitCount(topic, "subscribers", 0);

      assertThat(stalledWebSocket.getInputStream().readAllBytes().length)
          .isLessThan(count * 400_000);
      String received = new String(stalled.getInputStream().readAllBytes(), UTF_8);
      String whole = received.substring(0, received.lastIndexOf("\n\n"));
      int had = Items.numbers(whole).size();
      assertThat(had).isLessThan(count);
      int at = whole.lastIndexOf("id: ") + 4;
      try (Reply resumed =
          gateway.events(
              "/streams/" + topic,
              "Last-Event-ID",
              whole.substring(at, whole.indexOf('\n', at)),
              "Accept-Encoding",
              "gzip")) {
        assertThat(Items.numbers(resumed.items(count - had))).isEqualTo(Items.range(had, count));
      }
    }
  }

  @Test
  void aCrowdThatReplaysAndNeverReadsDoesNotKeepTheLogFromOthers() throws Exception {
    String topic = Topics.shared().create("crowded", 1);
    String padding = "<urn:a> <urn:b> \"" + "x".repeat(300_000) + "\" .";
    Topics.shared()
        .send(
            IntStream.range(0, 30)
                .mapToObj(n -> Items.record(topic, 0, Items.text(n) + padding))
                .toList());
    List<Socket> crowd = Stream.generate(Socket::new).limit(300).toList();
    // With this time-out, the crowd would stay for longer than the test waits.
    try (Gateway patient =
        new Gateway()
            .sink(
                List.of(topic),
                "gateway.memory.bytes",
                "200000",
                "gateway.slow.timeout.ms",
                "3600000")) {
      for (Socket socket : crowd) {
        request(socket, patient, topic + "?from=earliest", "Accept: text/event-stream");
      }
      Cluster.await().until(() -> patient.count(topic, "slow-disconnects") > 0);
      try (Reply healthy = patient.events("/streams/" + topic + "?from=earliest")) {
        assertThat(Items.numbers(healthy.items(30))).isEqualTo(Items.range(0, 30));
      }
      assertThat(patient.count(topic, "subscribers"))
          .as("only those in the way are cut off")
          .isGreaterThan(200);
    } finally {
      crowd.forEach(IOUtils::closeQuietly);
    }
  }

  private static void request(Socket socket, Gateway server, String topic, String headers)
      throws IOException {
    socket.setReceiveBufferSize(64 << 10);
    socket.setSoTimeout((int) Cluster.PATIENCE.toMillis());
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port));
    socket
        .getOutputStream()
        .write(
            "GET /streams/%s HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n"
                .formatted(topic, headers)
                .getBytes(UTF_8));
  }
}
