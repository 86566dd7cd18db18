package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Topics;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A file is loaded into a store while a second worker joins and leaves, the first is killed and the
 * store goes down. For a long run, set {@code -Dsparql.statements=5000000 -Dsparql.kills=20}.
 */
@OnBothWorkers
class OutagesIT {
  private static final int STATEMENTS = Integer.getInteger("sparql.statements", 60_000);
  private static final int KILLS = Integer.getInteger("sparql.kills", 2);
  private static final Node NEXT = NodeFactory.createURI("urn:ex:next");
  private static final Node GRAPH = NodeFactory.createURI("urn:ex:loaded");

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void aReplacedGraphLosesNothingAndKeepsItsBlankNodes(@TempDir Path folder) throws Exception {
    Path file = chain(folder.resolve("chain.nt"));
    String topic = Topics.shared().create("sparql-outages", 2);
    try (Store fuseki = new Store().start();
        Worker worker = Cluster.newWorker(Cluster.broker(), Map.of())) {
      DatasetGraph data = fuseki.dataset();
      data.executeWrite(() -> data.add(GRAPH, NEXT, NEXT, NEXT));
      Brake brake = new Brake(fuseki);
      Deployed source =
          Deployed.connector(worker, Flows.fileSource(file, topic, "graph=" + GRAPH.getURI()));
      Deployed sink =
          Deployed.connector(
              worker,
              Flows.sparqlSink(
                  Map.of("sparql.graph.store.url", brake.url()),
                  topic,
                  "sparql.mode=replace",
                  "sparql.batch.bytes=" + STATEMENTS,
                  "sparql.retry.backoff.max.ms=200",
                  "tasks.max=2"));
      try (brake) {
        int[] moments =
            new Random(11).ints(KILLS + 2, STATEMENTS / 10, STATEMENTS * 8 / 10).sorted().toArray();
        for (int i = 0; i < moments.length; i++) {
          brake.holdAfter(moments[i]);
          sink.await(brake::isHolding);
          if (i == 0) {
            try (Worker second = Cluster.join(worker)) {
              brake.holdAfter(moments[1]);
              sink.await(
                  () ->
                      brake.isHolding()
                          && second.client().states(sink.name()).stream()
                              .allMatch(state -> state.state().equals("RUNNING")));
              second.process().stop();
            }
          } else if (i == moments.length / 2) {
            fuseki.close();
            brake.holdAfter(Long.MAX_VALUE);
            sink.await(() -> brake.failures() >= 10);
            brake.holdAfter(0);
            fuseki.start();
            sink.await(brake::isHolding);
          } else {
            worker.process().kill();
            worker.start();
          }
        }
        brake.holdAfter(Long.MAX_VALUE);
        Flows.awaitFinished(source, "done");
        Flows.awaitDrained(sink, topic);
      }
      assertThat(data.calculateRead(() -> lengthOfChain(data))).isEqualTo(STATEMENTS);
      assertThat(data.calculateRead(() -> data.stream().count())).isEqualTo(STATEMENTS);
    }
  }

  /**
   * Each statement shares a blank node with the next, so one that is lost or split ends the chain.
   */
  private static Path chain(Path file) throws IOException {
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      for (int i = 0; i < STATEMENTS; i++) {
        out.write(
            (i == 0 ? "<urn:ex:loaded>" : "_:n" + i) + " <urn:ex:next> _:n" + (i + 1) + " .\n");
      }
    }
    return file;
  }

  private static int lengthOfChain(DatasetGraph data) {
    int length = 0;
    for (var link = data.find(GRAPH, GRAPH, NEXT, Node.ANY); link.hasNext(); length++) {
      link = data.find(GRAPH, link.next().getObject(), NEXT, Node.ANY);
    }
    return length;
  }
}
