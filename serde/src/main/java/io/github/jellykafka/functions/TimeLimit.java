package io.github.jellykafka.functions;

import java.time.Duration;

/** How long a function may work on one record. */
record TimeLimit(Duration duration) {
  static final Duration DEFAULT = Duration.ofSeconds(10);

  TimeLimit {
    if (duration.toMillis() < 1) {
      throw new IllegalArgumentException("A time limit must be at least 1 ms");
    }
  }

  long millis() {
    return duration.toMillis();
  }

  FunctionException exceeded(String work) {
    return new FunctionException(
        work + " took longer than its time limit of " + millis() + " ms for one record");
  }
}
