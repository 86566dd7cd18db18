package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.kafka.Pipe;
import io.github.jellykafka.benchmarks.kafka.Tap;
import io.github.jellykafka.benchmarks.kafka.Testbed;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.connect.sparql.SparqlSinkConnector;
import io.github.jellykafka.connect.sparql.SparqlSourceConnector;
import io.github.jellykafka.connect.sparql.protocol.Skolem;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.http.HttpOp;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Into and out of an in-memory Fuseki: through our connectors, and in one direct request. */
public final class SparqlSuite implements Suite {
  private static final int STATEMENTS = 320_000;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 5;
  private static final int RECORD_STATEMENTS = 1_000;
  private static final Skolem SKOLEM = new Skolem("urn:jelly-kafka:genid:");
  private static final Quad LAST =
      Quad.create(Quad.defaultGraphIRI, RDF.Nodes.nil, RDF.Nodes.rest, RDF.Nodes.nil);

  private static final String OURS = "jelly-kafka, Connect";
  private static final String DIRECT = "one direct request";
  private static final String IN = "into the store";
  private static final String OUT = "out of the store";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    Set<Quad> distinct =
        new LinkedHashSet<>(Dataset.mixed(setting.datasets(), setting.scaled(STATEMENTS)).quads());
    distinct.remove(LAST);
    distinct.add(LAST);
    Dataset data = new Dataset("all", List.copyOf(distinct));
    Figures speed = new Figures();
    Figures seconds = new Figures();
    Optional<Release> release = setting.release(report);
    try (Plant plant = new Plant(setting, List.of());
        Plant earlier =
            release.isEmpty()
                ? null
                : Plant.of(setting, Worker.Mode.STANDALONE, release.get().home());
        Store store = new Store().start()) {
      Jobs jobs = new Jobs(setting, plant, store, data, skolemized(data.quads()));
      for (int round = -setting.rounds(WARM_UP_ROUNDS); round < setting.rounds(ROUNDS); round++) {
        Figures figures = round < 0 ? new Figures() : speed;
        for (String way : List.of(OURS, DIRECT)) {
          Usage usage = way.equals(OURS) ? jobs.sink() : jobs.upload();
          figures.addRate(way, IN, "", distinct.size(), usage.elapsed());
          if (round >= 0) {
            seconds.add(way, "on the clock", "", usage.elapsed() / 1e9);
            seconds.add(way, "CPU of the store's JVM", "", usage.own() / 1e9);
            seconds.add(way, "CPU of worker and broker", "", usage.children() / 1e9);
          }
        }
        if (round == -1 || round % 2 == 0) {
          figures.addRate(OURS, OUT, "", distinct.size(), jobs.source(plant));
          if (earlier != null) {
            figures.addRate(
                Release.NAME + ", Connect", OUT, "", distinct.size(), jobs.source(earlier));
          }
          figures.addRate(DIRECT, OUT, "", distinct.size(), jobs.download());
        }
      }
    }
    report.add(
        speed.table(
            String.format(
                Locale.ROOT, "Million statements a second, on %,d statements", distinct.size())),
        "The store makes Jena nodes on every row, as does whoever reads what comes out of it.");
    report.add(seconds.table("Seconds, into the store"), "Only the store makes Jena nodes.");
    report.add(Target.atLeast(0.95, "SPARQL sink", DIRECT, speed.ratio(OURS, DIRECT, IN)));
  }

  /** The statements as the sink stores them, with an IRI for each blank node. */
  private static List<Quad> skolemized(List<Quad> quads) {
    UnaryOperator<Node> name =
        node ->
            node.isBlank() ? NodeFactory.createURI(SKOLEM.iriOf(node.getBlankNodeLabel())) : node;
    return quads.stream().map(quad -> BlankNodes.mapTerms(quad, name)).toList();
  }

  /** Each job checks its result and returns what it took. */
  private record Jobs(Setting setting, Plant plant, Store store, Dataset data, List<Quad> stored) {
    /** From the first record that is sent to an idle sink, until the store has the last. */
    @SuppressWarnings("FutureReturnValueIgnored") // The store would lack a record that is not sent.
    Usage sink() {
      store.dataset().executeWrite(store.dataset()::clear);
      Testbed testbed = plant.testbed;
      String topic = testbed.newTopic();
      plant.sink(
          SparqlSinkConnector.class,
          topic,
          Map.of("sparql.graph.store.url", store.graphStoreUrl()));
      List<byte[]> values = Formats.ours(Map.of()).writeAll(data.records(RECORD_STATEMENTS));
      Usage start;
      // It is closed early, or the store's collector would copy its buffers.
      try (KafkaProducer<byte[], byte[]> producer = testbed.producer(Pipe.BULK)) {
        producer.partitionsFor(topic);
        setting.settle();
        start = Usage.now();
        values.forEach(value -> producer.send(new ProducerRecord<>(topic, value)));
      }
      plant.await(() -> store.dataset().calculateRead(() -> store.dataset().contains(LAST)));
      Usage usage = start.untilNow();
      plant.clear(topic);
      Arrival.checkUnordered("The sink", stored, store.quads());
      return usage;
    }

    /** One POST of N-Quads that are ready in memory. */
    Usage upload() {
      store.dataset().executeWrite(store.dataset()::clear);
      byte[] body = RdfOutput.toBytes(RdfSyntax.NQUADS, RdfBatch.of(stored));
      setting.settle();
      Usage start = Usage.now();
      HttpOp.httpPost(
          store.graphStoreUrl(),
          RdfSyntax.NQUADS.mediaType(),
          HttpRequest.BodyPublishers.ofByteArray(body));
      Usage usage = start.untilNow();
      Arrival.checkUnordered("The upload", stored, store.quads());
      return usage;
    }

    /** From the request that creates the source until a consumer has every statement. */
    long source(Plant worker) {
      String topic = plant.testbed.newTopic();
      Format.Reader reader = Formats.ours(plant.testbed.settings(Map.of())).reader();
      List<Quad> arrived = new ArrayList<>();
      long nanos;
      try (Tap tap = new Tap(plant.testbed, topic)) {
        long start = System.nanoTime();
        worker.source(
            SparqlSourceConnector.class, topic, Map.of("sparql.query.url", store.queryUrl()));
        tap.read(
            stored.size(),
            record -> {
              List<Quad> quads = reader.read(record.value());
              arrived.addAll(quads);
              return quads.size();
            });
        nanos = System.nanoTime() - start;
      }
      worker.clear(topic);
      Arrival.checkUnordered("The source", stored, skolemized(arrived));
      return nanos;
    }

    /** One GET of the dataset as N-Quads, parsed by Jena. */
    long download() {
      List<Quad> arrived = new ArrayList<>();
      long start = System.nanoTime();
      try (InputStream in = HttpOp.httpGet(store.graphStoreUrl(), RdfSyntax.NQUADS.mediaType())) {
        RDFParser.source(in)
            .lang(Lang.NQUADS)
            .parse(
                new StreamRDFBase() {
                  @Override
                  public void quad(Quad quad) {
                    arrived.add(quad);
                  }
                });
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      long nanos = System.nanoTime() - start;
      Arrival.checkUnordered("The download", stored, arrived);
      return nanos;
    }
  }
}
