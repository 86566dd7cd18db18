package io.github.jellykafka.benchmarks.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.format.Framing;
import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;

/** The plain Node.js loop. It is handed the events that the gateway would send, ready made. */
final class NodeServer implements Server {
  private final Process process;
  private final int port;
  private final String version;
  private int published;

  /** Fails if there is no {@code node} on the PATH. */
  NodeServer() throws IOException {
    try (InputStream script = requireNonNull(NodeServer.class.getResourceAsStream("sse-loop.js"))) {
      process =
          new ProcessBuilder(
                  "node",
                  "--max-old-space-size=4096",
                  "-e",
                  new String(script.readAllBytes(), UTF_8))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
    }
    String[] greeting = requireNonNull(process.inputReader(UTF_8).readLine()).split(" ", 2);
    port = Integer.parseInt(greeting[0]);
    version = greeting[1];
  }

  String version() {
    return version;
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public String path() {
    return "/";
  }

  @Override
  public int published() {
    return published;
  }

  @Override
  public void publish(RdfBatch batch) throws IOException {
    Item item = Item.of(0, published++, System.currentTimeMillis(), "kafka:topic", batch);
    Position start = Position.of("00000000", item.offset());
    Encoding events = new Encoding(new Formats().of(RdfSyntax.NQUADS), Framing.EVENTS, false);
    String event =
        events.render(new Window(start, List.of(item), item.passedFrom(start))).pieces().stream()
            .map(piece -> piece.toString(UTF_8))
            .collect(Collectors.joining());
    process.getOutputStream().write((new Gson().toJson(event) + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  @Override
  public ProcessHandle process() {
    return process.toHandle();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
