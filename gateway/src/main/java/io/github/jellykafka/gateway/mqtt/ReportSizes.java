package io.github.jellykafka.gateway.mqtt;

/**
 * What a task has learnt of the reports that its broker takes. An MQTT 3.1.1 broker states no
 * limit, and closes the connection over a larger packet.
 */
final class ReportSizes {
  /** One lost connection may be chance. */
  private static final int LOSSES = 2;

  private int proven;
  private int ceiling = Integer.MAX_VALUE;
  private int losses;

  /** The largest that is worth trying. */
  int ceiling() {
    return ceiling;
  }

  boolean isProven(int bytes) {
    return bytes <= proven;
  }

  void taken(int bytes) {
    if (bytes > proven) {
      proven = bytes;
      losses = 0;
    }
  }

  /** A connection ended while a report of this size was under way. True if the size is to blame. */
  boolean lost(int bytes) {
    if (isProven(bytes) || ++losses < LOSSES) {
      return false;
    }
    losses = 0;
    ceiling = Math.max(proven, Math.min(ceiling, bytes / 2));
    return true;
  }

  /** The broker may have come back with a lower limit. */
  void doubt() {
    proven = 0;
  }
}
