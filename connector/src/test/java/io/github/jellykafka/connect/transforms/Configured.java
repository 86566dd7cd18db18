package io.github.jellykafka.connect.transforms;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.Configurable;

/** Sets up a transform as a worker does. */
final class Configured {
  private Configured() {}

  static <T extends Configurable> T with(T transform, String... namesAndValues) {
    Map<String, String> settings = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    transform.configure(settings);
    return transform;
  }
}
