package io.github.jellykafka.benchmarks.codec;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Our serializers' metrics, which are totals for the JVM. */
public final class SerializerCounters {
  /** A record of the tables topic also has a key, the hash in hexadecimal. */
  private static final int TABLES_KEY_BYTES = 16;

  private SerializerCounters() {}

  /** The keys and values that have been written to tables topics. */
  public static long tablesTopicBytes() {
    return get("table-bytes-total") + TABLES_KEY_BYTES * get("table-changes-total");
  }

  private static long get(String counter) {
    try {
      // Each version in this JVM registers one, and the later has an id in its name.
      ObjectName names = new ObjectName("io.github.jellykafka:type=serde,name=serializer,*");
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      long total = 0;
      for (ObjectName name : server.queryNames(names, null)) {
        total += (Long) server.getAttribute(name, counter);
      }
      return total;
    } catch (JMException e) {
      throw new IllegalStateException("Cannot read the serializer's " + counter, e);
    }
  }
}
