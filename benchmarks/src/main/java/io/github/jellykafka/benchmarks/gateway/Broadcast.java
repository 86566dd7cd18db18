package io.github.jellykafka.benchmarks.gateway;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.jena.sparql.core.Quad;

/**
 * One bounded run: a stream at a steady rate, to a number of clients.
 *
 * @param warmUp the items that come first and are not timed
 */
record Broadcast(List<RdfBatch> items, int perSecond, int warmUp, int clients) {
  private static final int SECONDS = 10;
  private static final int ITEM_BYTES = 1000;
  private static final Duration GRACE = Duration.ofSeconds(60);

  /** Of the timed items. Every client has received every one. */
  record Outcome(
      double medianMillis, double p99Millis, long deliveries, double seconds, double cpuSeconds) {
    double perCpuSecond() {
      return deliveries / cpuSeconds;
    }
  }

  /** With items of about 1 KB in N-Quads, of the first dataset's statements in their order. */
  static Broadcast of(Setting setting, int perSecond, int warmUpSeconds, int clients) {
    int warmUp = setting.scaled(warmUpSeconds * perSecond);
    int count = warmUp + setting.scaled(setting.rounds(SECONDS) * perSecond);
    List<RdfBatch> items = new ArrayList<>();
    List<Quad> quads = new ArrayList<>();
    int bytes = 0;
    for (Quad quad : setting.datasets().get(0).extendedTo(count * 100).quads()) {
      int size = RdfOutput.toBytes(RdfSyntax.NQUADS, RdfBatch.of(List.of(quad))).length;
      if (size < ITEM_BYTES) {
        quads.add(quad);
        bytes += size;
      }
      if (bytes + size / 2 >= ITEM_BYTES && !quads.isEmpty() && items.size() < count) {
        items.add(RdfBatch.of(quads));
        quads.clear();
        bytes = 0;
      }
    }
    return new Broadcast(items, perSecond, warmUp, setting.scaled(clients));
  }

  Outcome run(Server server, Audience.Way way) throws IOException {
    int timed = items.size() - warmUp;
    Tally tally = new Tally(server.published(), warmUp, timed);
    try (Audience audience = new Audience(server, tally, clients)) {
      audience.connect(clients, way);
      send(server, tally, 0, warmUp);
      double cpuBefore = server.cpuSeconds();
      long began = System.nanoTime();
      send(server, tally, warmUp, items.size());
      double seconds = (System.nanoTime() - began) / 1e9;
      double cpu = server.cpuSeconds() - cpuBefore;
      return new Outcome(
          tally.delayMillis(0.5), tally.delayMillis(0.99), (long) timed * clients, seconds, cpu);
    }
  }

  /** Returns when every client has every one of these items. */
  private void send(Server server, Tally tally, int from, int to) throws IOException {
    long began = System.nanoTime();
    for (int index = from; index < to; index++) {
      long due = began + TimeUnit.SECONDS.toNanos(index - from) / perSecond;
      while (System.nanoTime() < due) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      tally.sending(index);
      server.publish(items.get(index));
    }
    long sent = System.nanoTime();
    while (tally.deliveries() < (long) to * clients) {
      if (System.nanoTime() - sent > GRACE.toNanos()) {
        throw new IllegalStateException(
            "Only %d of %d items were delivered"
                .formatted(tally.deliveries(), (long) to * clients));
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }
}
