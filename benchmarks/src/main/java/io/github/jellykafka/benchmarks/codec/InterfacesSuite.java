package io.github.jellykafka.benchmarks.codec;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;

/** The other ways into and out of a record: Jena's containers, and the converter's values. */
public final class InterfacesSuite implements Suite {
  private static final List<Integer> SIZES = List.of(10, 1000);
  private static final int STATEMENTS = 20_000;
  private static final int ROUNDS = 3;
  private static final String TOPIC = "benchmark";

  /** A type of value: how it is made, written, read, and turned back into statements. */
  private record Way<T>(
      String name,
      Function<RdfBatch, T> make,
      Function<T, byte[]> write,
      Function<byte[], T> read,
      Function<T, RdfBatch> statements) {}

  @Override
  public void run(Setting setting, Report report) {
    Figures write = new Figures();
    Figures read = new Figures();
    // Round -1 warms up and checks.
    for (int round = -1; round < setting.rounds(ROUNDS); round++) {
      for (Dataset dataset : setting.datasets()) {
        Dataset triples = dataset.first(setting.scaled(STATEMENTS)).asTriples();
        for (int size : SIZES) {
          for (Way<?> way : Setting.inTurn(ways(), round)) {
            List<Pass> passes = measure(way, triples.records(size), round < 0);
            if (round >= 0) {
              int statements = triples.quads().size();
              write.addRate(way.name(), size, dataset.name(), statements, passes.get(0).nanos());
              read.addRate(way.name(), size, dataset.name(), statements, passes.get(1).nanos());
            }
          }
        }
      }
    }
    Table table =
        new Table(
            "Million statements a second, by statements per record",
            ways().stream().map(Way::name).toList());
    report.add(
        read.addTo(write.addTo(table, "write", SIZES), "read", SIZES),
        "The serdes of quads, graphs and datasets use Jena nodes. The other rows make none.");
  }

  /** The passes that write and that read. */
  private static <T> List<Pass> measure(Way<T> way, List<RdfBatch> records, boolean check) {
    List<T> values = records.stream().map(way.make()).toList();
    List<byte[]> written = new ArrayList<>(values.size());
    List<T> arrived = new ArrayList<>(values.size());
    Pass write = Pass.of(() -> values.forEach(value -> written.add(way.write().apply(value))));
    Pass read = Pass.of(() -> written.forEach(bytes -> arrived.add(way.read().apply(bytes))));
    for (int i = 0; check && i < records.size(); i++) {
      Arrival.checkUnordered(
          way.name(), records.get(i).quads(), way.statements().apply(arrived.get(i)).quads());
    }
    return List.of(write, read);
  }

  private static List<Way<?>> ways() {
    return List.of(
        decodedBatches(),
        quads(),
        serde("Graph serde", JellySerdes.graph(), RdfBatch::toGraph),
        serde("DatasetGraph serde", JellySerdes.dataset(), RdfBatch::toDataset),
        structs(),
        text("Converter, N-Triples text", RdfSyntax.NTRIPLES),
        text("Converter, Turtle text", RdfSyntax.TURTLE));
  }

  private static Way<RdfBatch> decodedBatches() {
    JellySerde<RdfBatch> serde = JellySerdes.batch();
    return serde(
        "RdfBatch serde, decoded batches",
        serde,
        batch ->
            serde.deserializer().deserialize(TOPIC, serde.serializer().serialize(TOPIC, batch)));
  }

  private static Way<RdfBatch> quads() {
    Way<RdfBatch> way = serde("RdfBatch serde, quads", JellySerdes.batch(), batch -> batch);
    Function<RdfBatch, RdfBatch> makeNodes =
        batch -> {
          Arrival.checkCount(way.name(), batch.size(), Arrival.touch(batch.quads()));
          return batch;
        };
    return new Way<>(
        way.name(), way.make(), way.write(), way.read().andThen(makeNodes), way.statements());
  }

  private static <T> Way<T> serde(String name, JellySerde<T> serde, Function<RdfBatch, T> make) {
    return new Way<>(
        name,
        make,
        value -> serde.serializer().serialize(TOPIC, value),
        bytes -> serde.deserializer().deserialize(TOPIC, bytes),
        serde::toBatch);
  }

  /** As other vendors' connectors use the converter: every struct is built. */
  private static Way<List<?>> structs() {
    JellyConverter converter = converter(Map.of());
    Function<List<?>, byte[]> write =
        structs -> requireNonNull(converter.fromConnectData(TOPIC, RdfValues.SCHEMA, structs));
    return new Way<>(
        "Converter, statement structs",
        batch -> new ArrayList<>(RdfValues.toConnect(batch)),
        write,
        bytes -> new ArrayList<>((List<?>) converter.toConnectData(TOPIC, bytes).value()),
        write.andThen(RdfInput.of(RdfSyntax.JELLY)::read));
  }

  private static Way<String> text(String name, RdfSyntax syntax) {
    JellyConverter converter =
        converter(Map.of("input.format", syntax.id(), "output.format", syntax.id()));
    return new Way<>(
        name,
        batch -> RdfOutput.toText(syntax, batch),
        text -> requireNonNull(converter.fromConnectData(TOPIC, Schema.STRING_SCHEMA, text)),
        bytes -> (String) converter.toConnectData(TOPIC, bytes).value(),
        RdfInput.of(syntax)::read);
  }

  private static JellyConverter converter(Map<String, String> settings) {
    JellyConverter converter = new JellyConverter();
    converter.configure(settings, false);
    return converter;
  }
}
