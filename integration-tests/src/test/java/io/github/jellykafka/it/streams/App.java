package io.github.jellykafka.it.streams;

import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.streams.JellyStreams;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** A Streams application on the shared broker, under exactly-once. */
final class App implements AutoCloseable {
  /** A crash that a test causes, after which the application goes on with a new thread. */
  static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final KafkaStreams streams;
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();

  App(Properties config, Function<Properties, Topology> topology) {
    streams = new KafkaStreams(topology.apply(config), config);
    streams.setUncaughtExceptionHandler(
        failure -> {
          if (failure.getCause() instanceof Crash) {
            return StreamThreadExceptionResponse.REPLACE_THREAD;
          }
          failures.add(failure);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.start();
  }

  static Properties settings(String id, String tablesTopic, Path state, Map<String, ?> more) {
    Properties settings = new Properties();
    settings.putAll(Readings.settings(tablesTopic));
    settings.put("application.id", id);
    settings.put("state.dir", state.toString());
    settings.put("processing.guarantee", "exactly_once_v2");
    settings.put("transaction.timeout.ms", "60000");
    // A member that failed does not leave its group, and its successor waits this long.
    settings.put("main.consumer.session.timeout.ms", "6000");
    settings.put("main.consumer.heartbeat.interval.ms", "500");
    settings.putAll(more);
    return settings;
  }

  static Properties config(String id, String tablesTopic, Path state, Map<String, ?> more) {
    return JellyStreams.configure(settings(id, tablesTopic, state, more));
  }

  /** Waits for a condition, and fails at once if the application does. */
  void await(Callable<Boolean> condition) {
    Cluster.await()
        .until(
            () -> {
              if (!failures.isEmpty()) {
                throw new AssertionError("The application failed", failures.get(0));
              }
              return condition.call();
            });
  }

  Throwable awaitFailure() {
    Cluster.await().until(() -> streams.state() == KafkaStreams.State.ERROR);
    return failures.get(0);
  }

  @Override
  public void close() {
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }
}
