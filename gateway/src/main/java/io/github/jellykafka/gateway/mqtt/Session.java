package io.github.jellykafka.gateway.mqtt;

import io.github.jellykafka.gateway.ingest.Bookmark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions that the broker keeps from task to task. MQTT cannot list them, so they are the
 * records' source offset: each filter, and whether it has delivered. Confined to the event loop.
 */
final class Session {
  private final List<String> wanted;
  private final List<String> everKnown;
  private final Map<String, ?> partition;
  private final Map<String, Boolean> delivered = new HashMap<>();
  private Bookmark bookmark;

  Session(List<String> wanted, Map<String, ?> partition, @Nullable Map<String, ?> offset) {
    this.wanted = wanted.stream().distinct().toList();
    this.partition = partition;
    if (offset != null) {
      offset.forEach((filter, value) -> delivered.put(filter, Boolean.TRUE.equals(value)));
    }
    wanted.forEach(filter -> delivered.putIfAbsent(filter, false));
    this.everKnown = List.copyOf(delivered.keySet());
    this.bookmark = new Bookmark(partition, Map.copyOf(delivered));
  }

  static Session stored(MqttSettings settings, OffsetStorageReader offsets) {
    // One key: a worker finds offsets by the bytes of this map, whose order it does not keep.
    Map<String, String> partition =
        Map.of("session", settings.clientId() + " at " + settings.url());
    return new Session(settings.filters(), partition, offsets.offset(partition));
  }

  /** The wanted filters that have delivered, or those that have not. */
  List<String> filters(boolean haveDelivered) {
    return wanted.stream()
        .filter(filter -> delivered.getOrDefault(filter, false) == haveDelivered)
        .toList();
  }

  /** The filters of earlier tasks that are no longer wanted. */
  List<String> removed() {
    return delivered.keySet().stream().filter(filter -> !wanted.contains(filter)).toList();
  }

  /** A broker may give other filters that start with $ a meaning of its own. */
  boolean wants(String topic) {
    return wanted.stream()
        .anyMatch(filter -> Filters.isBrokersOwn(filter) || Filters.matches(filter, topic));
  }

  /** Notes a message. A live one that several filters match may come from any of them. */
  void received(String topic, boolean retained) {
    if (!delivered.containsValue(false)) {
      return;
    }
    List<String> matching =
        everKnown.stream().filter(filter -> Filters.matches(filter, topic)).toList();
    if (retained || matching.size() == 1) {
      for (String filter : matching) {
        if (delivered.replace(filter, false, true)) {
          changed();
        }
      }
    }
  }

  void unsubscribed() {
    delivered.keySet().retainAll(wanted);
    changed();
  }

  /** The broker has no session. */
  void lost() {
    delivered.replaceAll((filter, before) -> false);
    unsubscribed();
  }

  Bookmark bookmark() {
    return bookmark;
  }

  private void changed() {
    bookmark = new Bookmark(partition, Map.copyOf(delivered));
  }
}
