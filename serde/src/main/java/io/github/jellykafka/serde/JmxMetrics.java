package io.github.jellykafka.serde;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Named counters, shown as the MBean {@code io.github.jellykafka:type=TYPE,name=NAME}. Kafka's own
 * plugin metrics need 4.1, and its sensors take a lock for each value.
 */
public final class JmxMetrics implements DynamicMBean, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JmxMetrics.class);

  private final Map<String, LongAdder> counters = new ConcurrentSkipListMap<>();
  private @Nullable ObjectName registered;

  private JmxMetrics() {}

  /** Registers an MBean. If its name is taken, as by another copy of the plugin, it gets an id. */
  public static JmxMetrics register(String type, String name) {
    JmxMetrics metrics = new JmxMetrics();
    String value = name.matches("[\\w.-]+") ? name : ObjectName.quote(name);
    String base = "io.github.jellykafka:type=" + type + ",name=" + value;
    for (int id = 1; ; id++) {
      try {
        ObjectName full = new ObjectName(id == 1 ? base : base + ",id=" + id);
        ManagementFactory.getPlatformMBeanServer().registerMBean(metrics, full);
        metrics.registered = full;
        return metrics;
      } catch (InstanceAlreadyExistsException e) {
        LOG.debug("{} is taken", base);
      } catch (JMException e) {
        LOG.warn("The metrics {} are not shown over JMX", base, e);
        return metrics;
      }
    }
  }

  /** The counter of this name, made at first use. */
  public LongAdder counter(String name) {
    return counters.computeIfAbsent(name, unused -> new LongAdder());
  }

  @Override
  public void close() {
    ObjectName name = registered;
    registered = null;
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException e) {
      LOG.debug("{} was already gone", name, e);
    }
  }

  @Override
  public Object getAttribute(String name) throws AttributeNotFoundException {
    LongAdder counter = counters.get(name);
    if (counter == null) {
      throw new AttributeNotFoundException(name);
    }
    return counter.sum();
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    AttributeList values = new AttributeList();
    for (String name : names) {
      LongAdder counter = counters.get(name);
      if (counter != null) {
        values.add(new Attribute(name, counter.sum()));
      }
    }
    return values;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    MBeanAttributeInfo[] attributes =
        counters.keySet().stream()
            .map(name -> new MBeanAttributeInfo(name, "long", name, true, false, false))
            .toArray(MBeanAttributeInfo[]::new);
    return new MBeanInfo(getClass().getName(), "jelly-kafka", attributes, null, null, null);
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException(attribute.getName() + " is read-only");
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String action, Object[] arguments, String[] signature)
      throws ReflectionException {
    throw new ReflectionException(new NoSuchMethodException(action));
  }
}
