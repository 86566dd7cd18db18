package io.github.jellykafka.connect;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.errors.ConnectException;

/** The worker's own metric of the sends to a task's dead-letter queue that have failed. */
record FailedDeadLetters(ObjectName bean) {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  /** Throws if the worker does not publish it over JMX. */
  static FailedDeadLetters of(String connector, int task) {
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
    throw new ConnectException(
        "This worker does not publish kafka.connect:type=task-error-metrics over JMX, so the sink cannot tell whether the dead-letter queue takes a record. Add org.apache.kafka.common.metrics.JmxReporter to the worker's metric.reporters, or remove errors.tolerance=all and the queue");
  }

  long count() {
    try {
      return ((Number) SERVER.getAttribute(bean, "deadletterqueue-produce-failures")).longValue();
    } catch (JMException e) {
      throw new ConnectException("Cannot tell whether the dead-letter queue has every record", e);
    }
  }
}
