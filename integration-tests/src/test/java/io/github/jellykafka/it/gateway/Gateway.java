package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** The gateway's connectors on one port, and an HTTP client of them. */
final class Gateway implements AutoCloseable {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final int port = Loopback.freePort();
  private final Worker worker;
  private final List<Deployed> connectors = new ArrayList<>();

  Gateway() {
    this(Cluster.worker());
  }

  Gateway(Worker worker) {
    this.worker = worker;
  }

  /** Starts a sink. The settings are names and values in turn. */
  Gateway sink(List<String> topics, String... settings) {
    return deploy(sinkSettings(topics, settings));
  }

  Map<String, String> sinkSettings(List<String> topics, String... settings) {
    Map<String, String> all = settings("GatewaySinkConnector", settings);
    all.put("gateway.port", "" + port);
    all.put("topics", String.join(",", topics));
    all.putIfAbsent("gateway.kafka.bootstrap.servers", worker.settings().get("bootstrap.servers"));
    all.putIfAbsent("gateway.kafka.jelly.tables.topic", "jelly-tables");
    return all;
  }

  Gateway source(List<String> topics, String... settings) {
    Map<String, String> all = settings("GatewaySourceConnector", settings);
    all.put("gateway.port", "" + port);
    all.put("gateway.topics", String.join(",", topics));
    return deploy(all);
  }

  static Map<String, String> settings(String connector, String... namesAndValues) {
    Map<String, String> all = new HashMap<>();
    all.put("connector.class", "io.github.jellykafka.gateway." + connector);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      all.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return all;
  }

  /** These settings, and the converter lines of the examples. */
  static String[] withConverter(String... settings) {
    return ArrayUtils.addAll(
        settings,
        "value.converter",
        "io.github.jellykafka.connect.JellyConverter",
        "value.converter.bootstrap.servers",
        Cluster.broker().bootstrapServers());
  }

  Deployed connector(int index) {
    return connectors.get(index);
  }

  URI uri(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }

  HttpResponse<String> get(String path, String... headers) {
    return send(HttpRequest.newBuilder(uri(path)), headers);
  }

  HttpResponse<String> post(String path, String type, String body, String... headers) {
    return post(path, type, body.getBytes(UTF_8), headers);
  }

  HttpResponse<String> post(String path, String type, byte[] body, String... headers) {
    return send(
        HttpRequest.newBuilder(uri(path))
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body)),
        headers);
  }

  static HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
    if (headers.length > 0) {
      request.headers(headers);
    }
    try {
      return HTTP.send(
          request.timeout(Cluster.PATIENCE).build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Opens an endless reply, which gives all that arrived before it was cut off. */
  Reply open(String path, String... headers) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) uri(path).toURL().openConnection();
    connection.setReadTimeout((int) Cluster.PATIENCE.toMillis());
    connection.setRequestProperty("Accept", "*/*");
    for (int i = 0; i < headers.length; i += 2) {
      connection.setRequestProperty(headers[i], headers[i + 1]);
    }
    return new Reply(connection);
  }

  Reply events(String path, String... headers) throws IOException {
    return open(
        path,
        Stream.concat(Stream.of("Accept", "text/event-stream"), Stream.of(headers))
            .toArray(String[]::new));
  }

  /** A stream's entry in the list at /streams. */
  JsonObject status(String stream) {
    return JsonParser.parseString(get("/streams").body()).getAsJsonArray().asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(entry -> entry.get("name").getAsString().equals(stream))
        .findFirst()
        .orElseThrow();
  }

  long count(String stream, String counter) {
    return status(stream).get(counter).getAsLong();
  }

  void awaitCount(String stream, String counter, long value) {
    Cluster.await()
        .pollInterval(Duration.ofMillis(20))
        .until(() -> count(stream, counter), count -> count == value);
  }

  @Override
  public void close() {
    connectors.forEach(Deployed::close);
  }

  private Gateway deploy(Map<String, String> settings) {
    Deployed connector = Deployed.connector(worker, settings);
    connectors.add(connector);
    connector.awaitRunning();
    return this;
  }
}
