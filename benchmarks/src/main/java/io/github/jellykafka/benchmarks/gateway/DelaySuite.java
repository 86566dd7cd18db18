package io.github.jellykafka.benchmarks.gateway;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** The gateway's delays: polling against push, and gRPC. */
public final class DelaySuite implements Suite {
  private static final int PER_SECOND = 4;
  private static final List<Integer> SIZES = List.of(5, 50, 200);

  @Override
  public void run(Setting setting, Report report) throws Exception {
    try (GatewayServer server = new GatewayServer(setting)) {
      report.add(pollingAgainstPush(setting, server), Report.NO_NODES);
      report.add(grpc(setting, server), "The clients use Jena nodes, and the gateway makes none.");
    }
  }

  private static Table pollingAgainstPush(Setting setting, Server server) throws IOException {
    Map<String, Audience.Way> ways = new LinkedHashMap<>();
    ways.put("Server-Sent Events", audience -> audience.events(true));
    ways.put("WebSocket", Audience::webSocket);
    ways.put("long poll", Audience::longPoll);
    for (int seconds : List.of(1, 5)) {
      Duration interval = Duration.ofMillis(setting.scaled(seconds * 1000));
      int items = (seconds + 2) * PER_SECOND;
      ways.put("polling every " + seconds + " s", audience -> audience.poll(interval, items));
    }
    Broadcast broadcast = Broadcast.of(setting, PER_SECOND, 1, 2000);
    Figures figures = new Figures();
    for (Map.Entry<String, Audience.Way> way : ways.entrySet()) {
      Broadcast.Outcome outcome = broadcast.run(server, way.getValue());
      figures.add(way.getKey(), "median delay, ms", "", outcome.medianMillis());
      figures.add(way.getKey(), "99th percentile, ms", "", outcome.p99Millis());
      figures.add(
          way.getKey(),
          "server CPU, % of a core",
          "",
          100 * outcome.cpuSeconds() / outcome.seconds());
    }
    return figures.table(
        String.format(
            Locale.ROOT,
            "%,d clients of %d items/s, each of which received every item",
            broadcast.clients(),
            PER_SECOND));
  }

  private static Table grpc(Setting setting, GatewayServer server) throws Exception {
    int count = setting.scaled(setting.rounds(500));
    Figures figures = new Figures();
    try (GrpcClient client = new GrpcClient(server)) {
      Map<String, Consumer<RdfBatch>> senders = new LinkedHashMap<>();
      senders.put("PublishRdf to SubscribeRdf", client::publish);
      senders.put("Kafka producer to SubscribeRdf", server::publish);
      for (boolean timed : List.of(false, true)) {
        for (int size : SIZES) {
          for (RdfBatch batch :
              setting
                  .datasets()
                  .get(0)
                  .extendedTo(count * size)
                  .first(count * size)
                  .records(size)) {
            for (Map.Entry<String, Consumer<RdfBatch>> sender : senders.entrySet()) {
              double millis = roundTrip(batch, sender.getValue(), client);
              if (timed) {
                figures.add(sender.getKey(), size + " statements", "", millis);
              }
            }
          }
        }
      }
    }
    return figures.table("Median latency in ms");
  }

  private static double roundTrip(RdfBatch batch, Consumer<RdfBatch> sender, GrpcClient client)
      throws InterruptedException {
    long began = System.nanoTime();
    sender.accept(batch);
    RdfBatch received = client.receive();
    double millis = (System.nanoTime() - began) / 1e6;
    if (!withoutLabels(received).equals(withoutLabels(batch))) {
      throw new IllegalStateException("A message did not arrive as it was sent");
    }
    return millis;
  }

  /** A published stream's blank nodes get labels of their own. */
  private static List<Quad> withoutLabels(RdfBatch batch) {
    Map<Node, Node> numbered = new HashMap<>();
    UnaryOperator<Node> number =
        node -> {
          Node next = NodeFactory.createBlankNode(Integer.toString(numbered.size()));
          return node.isBlank() ? numbered.computeIfAbsent(node, first -> next) : node;
        };
    return batch.quads().stream().map(quad -> BlankNodes.mapTerms(quad, number)).toList();
  }
}
