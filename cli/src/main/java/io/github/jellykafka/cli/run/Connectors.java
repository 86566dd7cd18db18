package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.cli.io.Explanation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The connectors of one run, each named after its role. */
final class Connectors {
  private final Worker worker;
  private final List<String> roles = new ArrayList<>();

  Connectors(Worker worker) {
    this.worker = worker;
  }

  ConnectClient client() {
    return worker.client();
  }

  void create(String role, Map<String, String> settings) {
    Map<String, List<String>> errors = client().validate(settings);
    if (!errors.isEmpty()) {
      StringBuilder message = new StringBuilder("The " + role + " refuses its settings:");
      errors.forEach((key, why) -> message.append("\n  " + key + ": " + String.join(" ", why)));
      throw new IllegalArgumentException(message.toString());
    }
    client().put(role, settings);
    roles.add(role);
  }

  /** Waits for a condition, and fails with the cause as soon as the worker or a connector does. */
  void watchUntil(Duration interval, BooleanSupplier condition) {
    while (true) {
      worker.process().checkAlive();
      for (String role : roles) {
        Optional<String> trace = client().failure(role);
        if (trace.isPresent()) {
          throw new IllegalStateException(
              "The " + role + " failed: " + Explanation.ofTrace(trace.get()));
        }
      }
      if (condition.getAsBoolean()) {
        return;
      }
      LockSupport.parkNanos(interval.toNanos());
    }
  }
}
