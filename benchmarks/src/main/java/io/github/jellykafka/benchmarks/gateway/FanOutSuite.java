package io.github.jellykafka.benchmarks.gateway;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Server-Sent Events to 18,000 subscribers, beside a plain Node.js loop. */
public final class FanOutSuite implements Suite {
  private static final String GZIP = "gateway, gzip";
  private static final String PLAIN = "gateway, uncompressed";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    Broadcast broadcast = Broadcast.of(setting, 20, 5, 18_000);
    Map<Object, Broadcast.Outcome> outcomes = new LinkedHashMap<>();
    try (Server gateway = new GatewayServer(setting)) {
      outcomes.put(GZIP, broadcast.run(gateway, audience -> audience.events(true)));
      outcomes.put(PLAIN, broadcast.run(gateway, audience -> audience.events(false)));
    }
    Function<Object, Broadcast.Outcome> of = row -> requireNonNull(outcomes.get(row));
    report.add(Target.atMost(1, "SSE, median delay", "1 s", of.apply(GZIP).medianMillis() / 1000));
    try (NodeServer node = startNode(report)) {
      if (node != null) {
        String name = "Node.js " + node.version() + " loop";
        outcomes.put(name, broadcast.run(node, audience -> audience.events(false)));
        report.add(
            Target.atLeast(
                2,
                "SSE, deliveries per CPU second",
                name,
                of.apply(GZIP).perCpuSecond() / of.apply(name).perCpuSecond()));
      }
    }
    String caption =
        String.format(
            Locale.ROOT,
            "%,d subscribers, each of which received all %d items",
            broadcast.clients(),
            broadcast.items().size() - broadcast.warmUp());
    report.add(
        new Table(caption, List.copyOf(outcomes.keySet()))
            .column("median delay, ms", row -> of.apply(row).medianMillis())
            .column("99th percentile, ms", row -> of.apply(row).p99Millis())
            .column("until the last has all, s", row -> of.apply(row).seconds())
            .column("server CPU, s", row -> of.apply(row).cpuSeconds())
            .column("deliveries per CPU second", row -> of.apply(row).perCpuSecond()),
        Report.NO_NODES);
  }

  private static @Nullable NodeServer startNode(Report report) {
    try {
      return new NodeServer();
    } catch (IOException e) {
      report.note("The Node.js loop was not run: " + e.getMessage());
      return null;
    }
  }
}
