package io.github.jellykafka.benchmarks.kafka;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Sends a stream through a pipe in every format but our variants, round by round.
 *
 * @param jenaShare Jena's formats send one block of records in so many
 * @param parsed the stream as {@link Stretches#parsed} gives it, if it is to be sent on batches too
 */
record Race(Pipe pipe, Formats formats, int jenaShare, Map<Integer, List<List<RdfBatch>>> parsed) {
  /** Adds each contender's speed to a column of the figures. */
  void run(Dataset dataset, Stretches stream, int size, Object column, Figures speed) {
    List<Lane<Contender>> lanes = lanes(dataset, size);
    stream.forEach(
        size,
        (records, round) -> {
          for (Lane<Contender> lane : Setting.inTurn(lanes, round)) {
            Contender contender = lane.contender();
            List<RdfBatch> share = contender.share(records, jenaShare);
            List<RdfBatch> sent =
                contender == Contender.BATCHES
                    ? requireNonNull(parsed.get(size)).get(round + 1)
                    : share;
            if (round >= 0) {
              long nanos = pipe.carry(lane, sent, share);
              speed.addRate(contender, column, dataset.name(), Arrival.statements(share), nanos);
            } else if (contender.keepsState()) {
              pipe.carry(lane, sent, share);
            } else {
              pipe.carry(lane, share.subList(0, 1));
            }
          }
        });
  }

  private List<Lane<Contender>> lanes(Dataset dataset, int size) {
    List<Lane<Contender>> lanes = new ArrayList<>();
    if (parsed.containsKey(size)) {
      lanes.add(
          Lane.onBatches(formats.of(Contender.BATCHES, dataset, size), formats.batchReader()));
    }
    Contender.ON_QUADS.stream()
        .filter(it -> it != Contender.NO_PREFIX && it != Contender.SMALL_TABLE)
        .forEach(it -> lanes.add(Lane.of(it, formats.of(it, dataset, size))));
    return lanes;
  }
}
