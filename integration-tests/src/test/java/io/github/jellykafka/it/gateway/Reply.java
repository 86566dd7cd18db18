package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.github.jellykafka.it.Cluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** An endless reply, read as bytes, lines or Server-Sent Events. */
final class Reply implements AutoCloseable {
  /** An event. One that only moves the id has no data. */
  record Event(String id, String type, String data) {
    JsonObject mark() {
      return Items.mark(data.substring(data.lastIndexOf('\n') + 1));
    }
  }

  final HttpURLConnection connection;
  final InputStream body;
  private final BufferedReader lines;
  private final Instant deadline = Instant.now().plus(Cluster.PATIENCE);

  Reply(HttpURLConnection connection) throws IOException {
    this.connection = connection;
    InputStream raw = connection.getInputStream();
    this.body =
        "gzip".equals(connection.getContentEncoding())
            ? new GZIPInputStream(raw) {
              /** The inherited 1 would have a reader wait for more than has been sent. */
              @Override
              public int available() {
                return 0;
              }
            }
            : raw;
    this.lines = new BufferedReader(new InputStreamReader(body, UTF_8));
  }

  String line() throws IOException {
    // Heartbeats would keep a read that waits in vain from ever timing out.
    assertThat(Instant.now()).isBefore(deadline);
    String line = lines.readLine();
    if (line == null) {
      throw new IOException("The reply has ended");
    }
    return line;
  }

  Event event() throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String line = line(); !line.isEmpty(); line = line()) {
      String[] field = line.split(": ", 2);
      fields.merge(field[0], field.length > 1 ? field[1] : "", (one, other) -> one + "\n" + other);
    }
    return new Event(fields.get("id"), fields.getOrDefault("event", "message"), fields.get("data"));
  }

  /** The next events that have data. */
  List<Event> items(int count) throws IOException {
    List<Event> items = new ArrayList<>();
    while (items.size() < count) {
      Event event = event();
      if (event.data() != null) {
        items.add(event);
      }
    }
    return items;
  }

  @Override
  public void close() {
    connection.disconnect();
  }
}
