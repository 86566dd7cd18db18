package io.github.jellykafka.it.tables;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** The serde's counters, as an operator's JMX client sees them. They are totals for this JVM. */
final class Counters {
  private Counters() {}

  static long writer(String name) {
    return read("serializer", name);
  }

  static long reader(String name) {
    return read("deserializer", name);
  }

  private static long read(String side, String name) {
    // The MBeans are registered with the first record.
    try {
      ObjectName bean = new ObjectName("io.github.jellykafka:type=serde,name=" + side);
      var server = ManagementFactory.getPlatformMBeanServer();
      return server.isRegistered(bean) ? (Long) server.getAttribute(bean, name) : 0;
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }
}
