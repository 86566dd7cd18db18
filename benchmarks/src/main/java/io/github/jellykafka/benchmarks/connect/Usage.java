package io.github.jellykafka.benchmarks.connect;

/** Nanoseconds on the clock, and of processor time in this JVM and in the JVMs that it started. */
record Usage(long elapsed, long own, long children) {
  static Usage now() {
    ProcessHandle self = ProcessHandle.current();
    long children = self.children().mapToLong(Usage::processorTime).sum();
    return new Usage(System.nanoTime(), processorTime(self), children);
  }

  /** What has been used since this moment. */
  Usage untilNow() {
    long end = System.nanoTime();
    Usage now = now();
    return new Usage(end - elapsed, now.own - own, now.children - children);
  }

  private static long processorTime(ProcessHandle process) {
    return process.info().totalCpuDuration().orElseThrow().toNanos();
  }
}
