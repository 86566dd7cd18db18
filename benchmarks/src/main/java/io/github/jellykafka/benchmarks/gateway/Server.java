package io.github.jellykafka.benchmarks.gateway;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;

/** Something that pushes items to clients, in a process of its own. */
interface Server extends AutoCloseable {
  int port();

  /** The path of the stream. */
  String path();

  /** How many items it has been given. The id of each ends in its number, from 1. */
  int published();

  void publish(RdfBatch item) throws IOException;

  ProcessHandle process();

  default double cpuSeconds() {
    return process().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  @Override
  void close();
}
