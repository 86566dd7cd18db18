package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Topics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in: tokens, TLS, origins and the limit on connections. */
class AccessIT {
  @TempDir Path directory;

  @Test
  void tlsAndTokensGuardEveryTransport() throws Exception {
    String topic = Topics.shared().create("guarded", 1);
    Certificate certificate = Certificate.create(directory);
    Function<String, String[]> settings =
        token ->
            new String[] {
              "gateway.token",
              token,
              "gateway.tls.certificate.file",
              certificate.chain().toString(),
              "gateway.tls.key.file",
              certificate.key().toString()
            };
    try (Gateway gateway =
        new Gateway()
            .sink(List.of(topic), settings.apply("reading-secret"))
            .source(List.of(topic), settings.apply("writing-secret"))) {
      HttpClient client = HttpClient.newBuilder().sslContext(certificate.trust()).build();
      String url = "https://localhost:" + gateway.port + "/streams/" + topic;
      assertThat(send(client, url + "?format=nt", "reading-secret", Items.text(0)).statusCode())
          .isEqualTo(401);
      assertThat(send(client, url + "?format=nt", "writing-secret", Items.text(1)).statusCode())
          .isEqualTo(200);
      for (String path :
          List.of(
              url, url + "/latest", url + "?access_token=wrong", url.replace("/" + topic, ""))) {
        assertThat(send(client, path, null, null).statusCode()).as(path).isEqualTo(401);
      }
      assertThat(
              Items.numbers(
                  send(
                          client,
                          url + "?wait=60&from=earliest&access_token=reading-secret",
                          null,
                          null)
                      .body()))
          .containsExactly(1);
      assertThat(
              send(client, url + "/latest", "reading-secret", null)
                  .headers()
                  .firstValue("Cache-Control"))
          .hasValue("private, max-age=1");
      assertThatThrownBy(() -> gateway.get("/streams")).isInstanceOf(UncheckedIOException.class);
      assertThat(Cluster.worker().process().log())
          .doesNotContain("reading-secret", "writing-secret");

      String trust = Files.readString(certificate.chain());
      assertThat(
              Programs.grpc(
                  gateway.port,
                  List.of(
                      Map.of("subscribe", topic, "items", 1, "trust", trust),
                      Map.of("publish", topic, "turtle", Items.text(2), "trust", trust),
                      Map.of(
                          "subscribe",
                          topic,
                          "items",
                          1,
                          "trust",
                          trust,
                          "metadata",
                          Map.of("from", "earliest", "authorization", "Bearer reading-secret")))))
          .map(outcome -> outcome.get("status").getAsString())
          .containsExactly("UNAUTHENTICATED", "UNAUTHENTICATED", "OK");
    }
  }

  @Test
  void onlyListedOriginsAndLocalNamesAreServed() throws Exception {
    String topic = Topics.shared().create("origins", 1);
    String path = "/streams/" + topic;
    try (Gateway gateway =
        new Gateway()
            .sink(List.of(topic), "gateway.cors.origins", "https://app.example")
            .source(List.of(topic))) {
      assertThat(
              gateway
                  .get("/streams", "Origin", "https://app.example")
                  .headers()
                  .firstValue("Access-Control-Allow-Origin"))
          .hasValue("https://app.example");
      HttpResponse<String> preflight =
          Gateway.send(
              HttpRequest.newBuilder(gateway.uri(path))
                  .method("OPTIONS", HttpRequest.BodyPublishers.noBody()),
              "Origin",
              "https://app.example",
              "Access-Control-Request-Method",
              "GET");
      assertThat(preflight.headers().firstValue("Access-Control-Allow-Headers").orElseThrow())
          .contains("Last-Event-ID");
      assertThat(gateway.get(path, "Origin", "https://other.example").statusCode()).isEqualTo(403);
      assertThat(
              gateway
                  .post(
                      path + "?format=nt",
                      "text/plain",
                      Items.text(1),
                      "Origin",
                      "https://app.example")
                  .statusCode())
          .isEqualTo(403);
      assertThatThrownBy(
              () ->
                  Gateway.HTTP
                      .newWebSocketBuilder()
                      .header("Origin", "https://other.example")
                      .buildAsync(
                          URI.create("ws://127.0.0.1:" + gateway.port + path),
                          new WebSocket.Listener() {})
                      .join())
          .hasStackTraceContaining("403");
      assertThat(statusLine(gateway, "/streams", "other.example")).contains("403");
      assertThat(statusLine(gateway, "/streams?from=%zz", "localhost")).contains("400");
      assertThat(statusLine(gateway, "/streams", "localhost")).contains("200");

      try (Deployed second = Deployed.connector(gateway.sinkSettings(List.of(topic)))) {
        assertThat(second.awaitFailure()).contains("already uses", "set another gateway.port");
      }
      assertThat(gateway.get("/streams").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void connectionsPastTheLimitAreDropped() throws Exception {
    String topic = Topics.shared().create("limited", 1);
    try (Gateway gateway = new Gateway().sink(List.of(topic), "gateway.max.connections", "1")) {
      try (Reply first = gateway.events("/streams/" + topic)) {
        assertThatThrownBy(() -> gateway.get("/streams")).isInstanceOf(UncheckedIOException.class);
        Items.send(topic, 1, 0, 1);
        assertThat(Items.numbers(first.items(1))).containsExactly(0);
      }
      Cluster.await().ignoreExceptions().until(() -> gateway.count(topic, "subscribers") == 0);
    }
  }

  @Test
  void aServerReadsKafkaWithItsOwnCredentials() throws Exception {
    String topic = Topics.shared().create("secured", 1);
    try (Broker secured = Cluster.newSaslBroker(List.of("alice"), Map.of());
        Admin admin = secured.admin();
        Gateway gateway = new Gateway()) {
      Topics topics = new Topics(secured);
      topics.send(List.of(Items.record(topics.createNamed(topic, 1, Map.of()), 0, Items.text(1))));
      String[] settings =
          Cluster.saslClient(secured, "alice").entrySet().stream()
              .flatMap(
                  setting -> Stream.of("gateway.kafka." + setting.getKey(), setting.getValue()))
              .toArray(String[]::new);
      try (Deployed refused = Deployed.connector(gateway.sinkSettings(List.of(topic), settings))) {
        assertThat(refused.awaitFailure())
            .contains("gateway.kafka.*", "TopicAuthorizationException");
      }
      admin
          .createAcls(
              List.of(
                  new AclBinding(
                      new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                      new AccessControlEntry(
                          "User:alice", "*", AclOperation.READ, AclPermissionType.ALLOW))))
          .all()
          .get();
      gateway.sink(List.of(topic), settings);
      assertThat(Items.numbers(gateway.get("/streams/" + topic + "?from=earliest&wait=60").body()))
          .containsExactly(1);
      assertThat(Cluster.worker().process().log()).doesNotContain("alice-secret");
    }
  }

  private static HttpResponse<String> send(HttpClient client, String url, String token, String body)
      throws Exception {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url)).timeout(Cluster.PATIENCE);
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static String statusLine(Gateway gateway, String path, String host) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), gateway.port)) {
      socket
          .getOutputStream()
          .write("GET %s HTTP/1.1\r\nHost: %s\r\n\r\n".formatted(path, host).getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
  }
}
