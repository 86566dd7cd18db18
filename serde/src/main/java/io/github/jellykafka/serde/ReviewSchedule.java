package io.github.jellykafka.serde;

/**
 * When a partition next reviews its tables. The wait grows with the stream's age, so reviews take
 * an ever smaller share of the time, and it runs down faster while the tables fit badly.
 */
final class ReviewSchedule {
  // In statements.
  private static final long SHORTEST_WAIT = 2_000;
  private static final long LONGEST_WAIT = 1 << 24;
  private static final int STRETCH = 512;

  private static final int GROWTH = 16;

  /** Statements that each byte of unexpected entries takes off the wait. */
  private static final int HASTE = 16;

  private long statements;
  private long left;
  private int stretchStatements;
  private long stretchBytes;

  /** Bytes of own entries for each statement, as the last review expected them. */
  private double expected = Double.POSITIVE_INFINITY;

  ReviewSchedule(boolean dueNow) {
    left = dueNow ? 0 : SHORTEST_WAIT;
  }

  long statements() {
    return statements;
  }

  boolean due() {
    return left <= 0;
  }

  /** Counts a record, and the bytes of the entries that it needed beyond the shared ones. */
  void sent(int count, int entryBytes) {
    statements += count;
    left -= count;
    stretchStatements += count;
    stretchBytes += entryBytes;
    if (stretchStatements >= STRETCH) {
      double rate = (double) stretchBytes / stretchStatements;
      left -= (long) (HASTE * Math.max(0, rate - 1.25 * expected) * stretchStatements);
      stretchStatements = 0;
      stretchBytes = 0;
    }
  }

  void retry() {
    left = SHORTEST_WAIT;
  }

  /** For a partition that has no tables to go on with. */
  void retrySoon() {
    left = SHORTEST_WAIT / 8;
  }

  /** Starts the next wait, in which records should need this many bytes of entries a statement. */
  void reviewed(double entryBytes) {
    left = Math.max(SHORTEST_WAIT, Math.min(GROWTH * statements, LONGEST_WAIT));
    expected = entryBytes;
  }
}
