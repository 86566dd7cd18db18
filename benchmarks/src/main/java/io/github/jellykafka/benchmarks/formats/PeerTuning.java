package io.github.jellykafka.benchmarks.formats;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.codec.RdfBatch;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds Jelly-JVM's best table sizes for each dataset and record size, by trying them. */
public final class PeerTuning {
  /** Names, prefixes and datatypes: from tiny, through its two presets, to the most it reads. */
  private static final int[][] TABLES = {
    {32, 16, 8}, {128, 16, 16}, {1024, 64, 32}, {4000, 150, 32}, {4096, 1024, 256}
  };

  private static final int TRIAL_STATEMENTS = 30_000;
  private static final int TRIALS = 3;

  private record Case(String dataset, int size, boolean running) {}

  private final boolean forSpeed;
  private final Map<Case, JellyJvm> chosen = new HashMap<>();

  private PeerTuning(boolean forSpeed) {
    this.forSpeed = forSpeed;
  }

  /** Chooses the tables that encode and decode the start of the dataset soonest. */
  public static PeerTuning fastest() {
    return new PeerTuning(true);
  }

  /** Chooses the tables that write the fewest bytes. */
  public static PeerTuning smallest() {
    return new PeerTuning(false);
  }

  public JellyJvm best(Dataset dataset, int size, boolean running) {
    return chosen.computeIfAbsent(
        new Case(dataset.name(), size, running), unused -> tryAll(dataset, size, running));
  }

  private JellyJvm tryAll(Dataset dataset, int size, boolean running) {
    boolean quads = dataset.hasNamedGraphs();
    List<RdfBatch> records = (forSpeed ? dataset.first(TRIAL_STATEMENTS) : dataset).records(size);
    Map<JellyJvm, Long> costs = new LinkedHashMap<>();
    for (int trial = 0; trial < (forSpeed ? TRIALS : 1); trial++) {
      for (int[] tables : TABLES) {
        // One record cannot fill tables of many times its size, and they are slow to make.
        if (running || tables[0] <= Math.max(128, 16 * size)) {
          JellyJvm setup = new JellyJvm(running, quads, size, tables[0], tables[1], tables[2]);
          costs.merge(setup, cost(setup.format(), records), Math::min);
        }
      }
    }
    return Collections.min(costs.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private long cost(Format format, List<RdfBatch> records) {
    Format.Writer writer = format.writer();
    if (!forSpeed) {
      return records.stream().mapToLong(batch -> writer.write(batch).length).sum();
    }
    Format.Reader reader = format.reader();
    long start = System.nanoTime();
    for (RdfBatch batch : records) {
      Arrival.checkCount("Jelly-JVM", batch.size(), reader.read(writer.write(batch)).size());
    }
    return System.nanoTime() - start;
  }
}
