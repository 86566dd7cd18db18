package io.github.jellykafka.codec.blackbox;

import java.util.Random;

/**
 * Runs a property for each of a fixed range of seeds. {@code -Dseeds.factor=N} widens the range.
 */
final class Seeds {
  interface Property {
    void check(Random random) throws Exception;
  }

  private Seeds() {}

  static void forEach(int count, Property property) {
    for (int seed = 0; seed < count * Integer.getInteger("seeds.factor", 1); seed++) {
      try {
        // Neighbouring seeds would give nearly the same first numbers.
        property.check(new Random(seed * 0x9E3779B97F4A7C15L));
      } catch (Exception | AssertionError e) {
        throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }
}
