package io.github.jellykafka.it;

import static org.assertj.core.api.Assertions.fail;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.Worker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** A connector on a worker for the length of a test. Closing it deletes it. */
public record Deployed(Worker worker, String name) implements AutoCloseable {

  /** Creates a connector on the shared worker. */
  public static Deployed connector(Map<String, String> settings) {
    return connector(Cluster.worker(), settings);
  }

  /** Creates a connector, with a new name unless the settings have one. */
  public static Deployed connector(Worker worker, Map<String, String> settings) {
    String name = settings.getOrDefault("name", Cluster.unique("connector"));
    worker.client().put(name, settings);
    return new Deployed(worker, name);
  }

  /** Waits for a condition, and fails at once with the stack trace if the connector fails. */
  public void await(Callable<Boolean> condition) {
    Cluster.await()
        .until(
            () -> {
              worker.process().checkAlive();
              worker.client().failure(name).ifPresent(trace -> fail(name + " failed: " + trace));
              return condition.call();
            });
  }

  /** Waits until the connector has tasks and all of them run. */
  public Deployed awaitRunning() {
    await(
        () -> {
          List<ConnectClient.State> states = worker.client().states(name);
          return states.size() > 1 && states.stream().allMatch(s -> s.state().equals("RUNNING"));
        });
    return this;
  }

  /** Waits until the connector or a task fails, and returns the stack trace. */
  public String awaitFailure() {
    return Cluster.await().until(() -> worker.client().failure(name), Optional::isPresent).get();
  }

  /** The consumer group, if the connector is a sink. */
  public String group() {
    return "connect-" + name;
  }

  @Override
  public void close() {
    if (worker.process().isAlive()) {
      worker.client().delete(name);
    }
  }
}
