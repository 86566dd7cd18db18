package io.github.jellykafka.connect.file;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Reads a task's metrics as a JMX client does. */
final class Metrics {
  private Metrics() {}

  static long read(String type, String task, String attribute) {
    try {
      ObjectName name = new ObjectName("io.github.jellykafka:type=" + type + ",name=" + task);
      return (Long) ManagementFactory.getPlatformMBeanServer().getAttribute(name, attribute);
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }
}
