package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;

/**
 * Sends a stream through a pipe in every format but our variants, round by round.
 *
 * @param jenaShare Jena's formats send one block of records in so many
 */
record Race(Pipe pipe, Formats formats, int jenaShare) {
  /** Adds each contender's speed to a column of the figures. */
  void run(Dataset dataset, Stretches stream, int size, Object column, Figures speed) {
    List<Lane<Contender>> lanes =
        Contender.ALL.stream()
            .filter(it -> it != Contender.NO_PREFIX && it != Contender.SMALL_TABLE)
            .map(it -> Lane.of(it, formats.of(it, dataset, size)))
            .toList();
    stream.forEach(
        size,
        (records, round) -> {
          for (Lane<Contender> lane : Setting.inTurn(lanes, round)) {
            Contender contender = lane.contender();
            List<RdfBatch> share = contender.share(records, jenaShare);
            if (round >= 0) {
              long nanos = pipe.carry(lane, share);
              speed.addRate(contender, column, dataset.name(), Arrival.statements(share), nanos);
            } else {
              pipe.carry(lane, contender.keepsState() ? share : share.subList(0, 1));
            }
          }
        });
  }
}
