package io.github.jellykafka.benchmarks.codec;

import static io.github.jellykafka.benchmarks.formats.Formats.TABLES_IN_MEMORY;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.ParsedBatches;
import io.github.jellykafka.benchmarks.data.Types;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.formats.JellyJvm;
import io.github.jellykafka.benchmarks.release.Version;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellyConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.jena.sparql.core.Quad;

/** Sets up each {@link Step} for one dataset at one record size. */
final class Workloads {
  private static final Format INPUT = Formats.ours(TABLES_IN_MEMORY);

  /** Tables in another store, so that a record which is only passed on cannot be read. */
  private static final Format OUTPUT =
      Formats.ours(Map.of(JellyConfig.TABLES_TOPIC, "memory://benchmark-output"));

  private final int size;
  private final List<RdfBatch> records;
  private final List<RdfBatch> filtered;

  Workloads(Dataset dataset, int size) {
    this.size = size;
    records = dataset.records(size);
    filtered = records.stream().map(batch -> Types.dropFromQuads(batch.quads())).toList();
  }

  List<Workload<?>> onBatches(ParsedBatches parsed) {
    Recording input = Recording.of(Contender.SHARED, INPUT, records);
    Supplier<Function<byte[], RdfBatch>> readers = () -> Formats.batchReader(TABLES_IN_MEMORY);
    Supplier<Function<RdfBatch, byte[]>> writers = () -> OUTPUT.writer()::write;
    return List.of(
        Workload.writing(
            Step.FILTER,
            input::values,
            () -> readers.get().andThen(Types::dropFromBatch).andThen(writers.get()),
            OUTPUT.reader(),
            filtered),
        Workload.reading(Step.DESERIALIZE, input, readers, RdfBatch::size),
        Workload.writing(
            Step.SERIALIZE_PARSED, () -> parsed.records(size), writers, OUTPUT.reader(), records),
        Workload.writing(
            Step.SERIALIZE_DECODED,
            () -> input.values().stream().map(readers.get()).toList(),
            writers,
            OUTPUT.reader(),
            records),
        Workload.writing(
            Step.COPY,
            input::values,
            () -> readers.get().andThen(writers.get()),
            OUTPUT.reader(),
            records));
  }

  List<Workload<?>> ofPeer(JellyJvm peer) {
    Format format = peer.format();
    Recording input = Recording.of(Contender.RUNNING, format, records);
    return List.of(
        Workload.writing(
            Step.PEER_FILTER, input::values, peer::typeFilter, format.reader(), filtered),
        Workload.reading(Step.PEER_DECODE, input, () -> format.reader()::read, Arrival::touch),
        Workload.writing(
            Step.PEER_ENCODE,
            () -> records,
            () -> format.writer()::write,
            format.reader(),
            records),
        Workload.writing(
            Step.PEER_TRANSCODE, input::values, peer::transcoder, format.reader(), records));
  }

  /** A version's way from plain lists of quads to its own records, and back. */
  List<Workload<?>> onQuads(Version version, Step from, Step to) {
    List<List<Quad>> lists =
        records.stream().<List<Quad>>map(batch -> new ArrayList<>(batch.quads())).toList();
    Supplier<Function<List<Quad>, byte[]>> writers = () -> version.writer(TABLES_IN_MEMORY);
    Supplier<Function<byte[], List<Quad>>> readers = () -> version.reader(TABLES_IN_MEMORY);
    Format format =
        new Format(() -> writers.get().compose(RdfBatch::quads)::apply, () -> readers.get()::apply);
    return List.of(
        Workload.writing(from, () -> lists, writers, format.reader(), records),
        Workload.reading(
            to, Recording.of(Contender.SHARED, format, records), readers, Arrival::touch));
  }
}
