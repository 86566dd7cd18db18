package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.kafka.Testbed;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.connect.WorkerRules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A worker with the plugin and the settings in {@code config/}. */
final class Plant implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(5);
  private static final int POLLS_PER_STATUS = 200;

  final Testbed testbed;
  final HeapLog heap;
  final List<String> moreJvmOptions;
  private final Worker worker;
  private final List<String> running = new ArrayList<>();

  Plant(Setting setting, List<String> moreJvmOptions) throws IOException {
    this(setting, moreJvmOptions, Map.of());
  }

  Plant(Setting setting, List<String> moreJvmOptions, Map<String, String> overrides)
      throws IOException {
    this(setting, Worker.Mode.STANDALONE, setting.checkout(), moreJvmOptions, overrides);
  }

  private Plant(
      Setting setting,
      Worker.Mode mode,
      Path home,
      List<String> moreJvmOptions,
      Map<String, String> overrides)
      throws IOException {
    Path folder = setting.folder("worker");
    this.moreJvmOptions = moreJvmOptions;
    heap = new HeapLog(folder);
    List<String> options = heap.jvmOptions(moreJvmOptions);
    testbed = setting.testbed();
    worker =
        new Worker(
            mode,
            Installation.at(home).withWorkerJvmOptions(options),
            folder,
            testbed.bootstrapServers(),
            overrides);
    worker.start();
  }

  /** A worker of this kind, with the plugin that has been built in this checkout. */
  static Plant of(Setting setting, Worker.Mode mode, Path home) throws IOException {
    return new Plant(setting, mode, home, List.of(), Map.of());
  }

  /** Starts a source, with room for large records. */
  void source(Class<?> connector, String topic, Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.put("topic", topic);
    all.put("record.max.bytes", Integer.toString(8 << 20));
    all.put("producer.override.max.request.size", Testbed.RECORD_BYTES);
    start(connector, all);
  }

  /** Starts a sink, and waits until it is reading the topic. */
  void sink(Class<?> connector, String topic, Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.put("topics", topic);
    all.put(WorkerRules.ISOLATION, "read_committed");
    String name = start(connector, all);
    await(() -> testbed.isReading("connect-" + name));
  }

  /** Waits for a condition, and fails if a connector does. */
  void await(BooleanSupplier done) {
    long start = System.nanoTime();
    for (int polls = 1; !done.getAsBoolean(); polls++) {
      LockSupport.parkNanos(POLL.toNanos());
      if (polls % POLLS_PER_STATUS == 0) {
        worker.process().checkAlive();
        for (String name : running) {
          Optional<String> trace = worker.client().failure(name);
          if (trace.isPresent()) {
            throw new IllegalStateException("A connector failed: " + trace.get());
          }
        }
        if (System.nanoTime() - start > Testbed.PATIENCE.toNanos()) {
          throw new IllegalStateException("The connectors did not finish");
        }
      }
    }
  }

  /** Deletes the connectors that run, and their topic. */
  void clear(String topic) {
    running.forEach(worker.client()::delete);
    running.clear();
    testbed.delete(topic);
  }

  private String start(Class<?> connector, Map<String, String> settings) {
    String name = UUID.randomUUID().toString();
    settings.put("connector.class", connector.getName());
    worker.client().put(name, settings);
    running.add(name);
    return name;
  }

  @Override
  public void close() {
    // Stopped rather than killed, so that a profiler can write its recording.
    worker.process().stop();
  }
}
