package io.github.jellykafka.benchmarks.codec;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The time that this thread took for some work, and the bytes that it allocated. */
public record Pass(long nanos, long allocated) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Runs the work once. The time is the wall clock's, so it includes garbage collection. */
  public static Pass of(Runnable work) {
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    work.run();
    long nanos = System.nanoTime() - start;
    return new Pass(nanos, THREADS.getCurrentThreadAllocatedBytes() - allocated);
  }
}
