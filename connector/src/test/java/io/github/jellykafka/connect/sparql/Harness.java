package io.github.jellykafka.connect.sparql;

import io.github.jellykafka.connect.WorkerRules;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What the two task drivers share. */
final class Harness {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private Harness() {}

  /** Settings from {@code name=value} pairs, with retries that hardly wait. */
  static Map<String, String> settings(String... pairs) {
    Map<String, String> settings = new HashMap<>();
    settings.put("name", "test" + NAMES.incrementAndGet());
    settings.put(WorkerRules.ISOLATION, "read_committed");
    settings.put("sparql.retry.backoff.ms", "1");
    settings.put("sparql.retry.backoff.max.ms", "5");
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      settings.put(parts[0], parts[1]);
    }
    return settings;
  }

  /** An interface whose methods, known by name, do as the function says. */
  static <T> T stub(Class<T> type, Function<String, Object> byName) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> byName.apply(method.getName())));
  }

  static ConditionFactory await() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .pollInSameThread();
  }
}
