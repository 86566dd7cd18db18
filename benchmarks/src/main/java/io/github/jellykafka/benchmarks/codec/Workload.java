package io.github.jellykafka.benchmarks.codec;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Work on records that can be timed again and again. Each pass gets its inputs and a new worker
 * before the clock starts.
 *
 * @param workers each returns an amount for an input: the bytes it wrote or the statements it read
 * @param amount what the amounts of a pass must add up to
 * @param tolerance by how much they may differ from that
 */
record Workload<I>(
    Object name,
    Supplier<List<I>> inputs,
    Supplier<ToIntFunction<I>> workers,
    long amount,
    long tolerance) {

  /** Work that gives a record for each input. One pass is checked statement by statement. */
  static <I> Workload<I> writing(
      Object name,
      Supplier<List<I>> inputs,
      Supplier<Function<I, byte[]>> writers,
      Format.Reader checker,
      List<RdfBatch> expected) {
    List<byte[]> values = inputs.get().stream().map(writers.get()).toList();
    Format.check(name, checker, expected, values);
    long bytes = values.stream().mapToLong(value -> value.length).sum();
    Supplier<ToIntFunction<I>> workers =
        () -> {
          Function<I, byte[]> writer = writers.get();
          return input -> writer.apply(input).length;
        };
    return new Workload<>(name, inputs, workers, bytes, Recording.drift(bytes));
  }

  /** Work that reads a recording, whose statements have been checked, and counts them. */
  static <T> Workload<byte[]> reading(
      Object name,
      Recording recording,
      Supplier<Function<byte[], T>> readers,
      ToIntFunction<T> count) {
    Supplier<ToIntFunction<byte[]>> workers =
        () -> {
          Function<byte[], T> reader = readers.get();
          return value -> count.applyAsInt(reader.apply(value));
        };
    return new Workload<>(
        name, recording::values, workers, Arrival.statements(recording.records()), 0);
  }

  Pass time() {
    List<I> all = inputs.get();
    ToIntFunction<I> worker = workers.get();
    return Pass.of(() -> run(all, worker));
  }

  private void run(List<I> all, ToIntFunction<I> worker) {
    long total = 0;
    for (I input : all) {
      total += worker.applyAsInt(input);
    }
    if (Math.abs(total - amount) > tolerance) {
      throw new IllegalStateException(name + " gave " + amount + " at first, then " + total);
    }
  }
}
