package io.github.jellykafka.benchmarks.data;

import static java.util.stream.Collectors.toMap;

import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** For each record size, the lead-in and then each round as batches from the parser. */
  public Map<Integer, List<List<RdfBatch>>> parsed(List<Integer> sizes) {
    List<ParsedBatches> stretches =
        Stream.concat(Stream.of(leadIn), rounds.stream()).map(ParsedBatches::new).toList();
    return sizes.stream()
        .collect(
            toMap(size -> size, size -> stretches.stream().map(it -> it.records(size)).toList()));
  }

  /** Runs a measurement on the lead-in, as round -1, and then on each round's records. */
  public void forEach(int size, ObjIntConsumer<List<RdfBatch>> measurement) {
    measurement.accept(leadIn.records(size), -1);
    for (int round = 0; round < rounds.size(); round++) {
      measurement.accept(rounds.get(round).records(size), round);
    }
  }
}
