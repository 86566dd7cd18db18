package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RecordEncoder;
import io.github.jellykafka.codec.SharedTables;
import io.github.jellykafka.codec.StoredTables;
import io.github.jellykafka.codec.TableLearner;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Measures tables on a sample. New ones are learned from its older records and measured on its
 * newest, since they only help if they fit what comes next.
 */
final class Review {
  private final JellyOptions options;
  private final RecordEncoder encoder;
  private final List<RdfBatch> older;
  private final List<RdfBatch> newest;
  private final int statements;
  private @Nullable TableLearner learner;

  Review(List<RdfBatch> sample, JellyOptions options, RecordEncoder encoder) {
    int split = sample.size() - Math.max(1, sample.size() / 4);
    this.options = options;
    this.encoder = encoder;
    this.older = sample.subList(0, split);
    this.newest = sample.subList(split, sample.size());
    this.statements = newest.stream().mapToInt(RdfBatch::size).sum();
  }

  /** New tables, which also keep what they can of the earlier ones. */
  SharedTables learn(@Nullable SharedTables earlier) {
    if (learner == null) {
      learner = new TableLearner(older);
    }
    return learner.tables(options, earlier);
  }

  /** Bytes for each statement with these tables, or standalone. */
  double cost(@Nullable SharedTables tables) {
    return perStatement(tables, record -> record.length);
  }

  /** The part of {@link #cost} that goes to the records' own entries. */
  double entryCost(@Nullable SharedTables tables) {
    return perStatement(tables, record -> encoder.ownEntryBytes());
  }

  private double perStatement(@Nullable SharedTables tables, ToIntFunction<byte[]> measure) {
    StoredTables trial = tables == null ? null : new StoredTables(tables, 0);
    long bytes = 0;
    for (RdfBatch batch : newest) {
      byte[] record = trial == null ? null : encoder.encode(batch, trial, false);
      bytes += measure.applyAsInt(record == null ? encoder.encode(batch) : record);
    }
    return (double) bytes / statements;
  }
}
