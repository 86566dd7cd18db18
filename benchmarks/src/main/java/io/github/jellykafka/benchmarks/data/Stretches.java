package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * A stream that never repeats, made from a dataset and cut into a lead-in, which is not timed, and
 * one stretch for each round.
 */
public record Stretches(Dataset leadIn, List<Dataset> rounds) {
  public static Stretches of(Dataset dataset, int leadIn, int perRound, int rounds) {
    Dataset stream = dataset.extendedTo(leadIn + perRound * rounds);
    return new Stretches(
        stream.first(leadIn),
        IntStream.iterate(leadIn, from -> from + perRound)
            .limit(rounds)
            .mapToObj(
                from -> new Dataset(dataset.name(), stream.quads().subList(from, from + perRound)))
            .toList());
  }

  /** Runs a measurement on the lead-in, as round -1, and then on each round's records. */
  public void forEach(int size, ObjIntConsumer<List<RdfBatch>> measurement) {
    measurement.accept(leadIn.records(size), -1);
    for (int round = 0; round < rounds.size(); round++) {
      measurement.accept(rounds.get(round).records(size), round);
    }
  }
}
