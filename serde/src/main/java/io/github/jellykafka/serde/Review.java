package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures tables on a sample. New ones are learned from its older records and measured on its
 * newest, since they only help if they fit what comes next.
 */
final class Review {
  /** Bytes for each statement: in all, and of the records' own entries. */
  private record Cost(double bytes, double entryBytes) {}

  /** The period of the oldest record. */
  final long since;

  private final JellyOptions options;
  private final RecordEncoder encoder;
  private final List<RdfBatch> older;
  private final List<RdfBatch> newest;
  private final Map<@Nullable SharedTables, Cost> costs = new HashMap<>();

  Review(List<Sample.Sent> sent, JellyOptions options, RecordEncoder encoder) {
    List<RdfBatch> sample = sent.stream().map(Sample.Sent::batch).toList();
    int split = sample.size() - Math.max(1, sample.size() / 4);
    this.since = sent.get(0).period();
    this.options = options;
    this.encoder = encoder;
    this.older = sample.subList(0, split);
    this.newest = sample.subList(split, sample.size());
  }

  SharedTables learn() {
    return TableLearner.learn(older, options);
  }

  /** Bytes for each statement with these tables, or standalone. */
  double cost(@Nullable SharedTables tables) {
    return costs.computeIfAbsent(tables, this::measure).bytes();
  }

  /** The part of {@link #cost} that goes to the records' own entries. */
  double entryCost(@Nullable SharedTables tables) {
    return costs.computeIfAbsent(tables, this::measure).entryBytes();
  }

  private Cost measure(@Nullable SharedTables tables) {
    StoredTables trial = tables == null ? null : new StoredTables(tables, 0);
    double statements = 0;
    long bytes = 0;
    long entryBytes = 0;
    for (RdfBatch batch : newest) {
      byte[] record = trial == null ? null : encoder.encode(batch, trial, false);
      bytes += (record == null ? encoder.encode(batch) : record).length;
      entryBytes += encoder.ownEntryBytes();
      statements += batch.size();
    }
    return new Cost(bytes / statements, entryBytes / statements);
  }
}
