package io.github.jellykafka.connect;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The worker's own metric of the sends to a task's dead-letter queue that have failed. */
record FailedDeadLetters(ObjectName bean) {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  /** Null if the worker does not publish its metrics over JMX. */
  static @Nullable FailedDeadLetters of(String connector, int task) {
    ObjectName ofAnyConnector;
    try {
      ofAnyConnector = new ObjectName("kafka.connect:type=task-error-metrics,task=" + task + ",*");
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
    for (ObjectName bean : SERVER.queryNames(ofAnyConnector, null)) {
      // Kafka quotes a name only if it has unusual characters.
      String name = bean.getKeyProperty("connector");
      if (connector.equals(name) || ObjectName.quote(connector).equals(name)) {
        return new FailedDeadLetters(bean);
      }
    }
    return null;
  }

  long count() {
    try {
      return ((Number) SERVER.getAttribute(bean, "deadletterqueue-produce-failures")).longValue();
    } catch (JMException e) {
      throw new ConnectException("Cannot tell whether the dead-letter queue has every record", e);
    }
  }
}
