package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.connect.sparql.MockServer.Answer;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private static final MBeanServer BEANS = ManagementFactory.getPlatformMBeanServer();

  @Test
  void theSinkCountsItsWorkWhileItRuns() throws Exception {
    ObjectName name = new ObjectName("io.github.jellykafka:type=sparql-sink,name=counted-3");
    AtomicBoolean busy = new AtomicBoolean(true);
    try (MockServer store =
            new MockServer(call -> busy.getAndSet(false) ? Answer.of(503, "") : Answer.OK);
        Sink sink = new Sink("sparql.update.url=" + store.url(), "name=counted", "sparql.task=3")) {
      sink.add(":s :p 1, 2 .").addValue(null, 42).flush();
      long bytes = 2L * store.calls.get(0).body().length();
      assertThat(values(name))
          .isEqualTo(
              Map.of(
                  "records-received-total",
                  2L,
                  "records-written-total",
                  1L,
                  "records-set-aside-total",
                  1L,
                  "statements-total",
                  2L,
                  "requests-total",
                  2L,
                  "bytes-total",
                  bytes,
                  "retries-total",
                  1L,
                  "splits-total",
                  0L));
    }
    assertThat(BEANS.isRegistered(name)).isFalse();
  }

  @Test
  void theSourceCountsItsWorkWhileItRuns() throws Exception {
    ObjectName name = new ObjectName("io.github.jellykafka:type=sparql-source,name=counted");
    try (Fuseki fuseki = new Fuseki()) {
      fuseki.add(":s :p 1, 2, 3 .");
      try (Source source =
          new Source(null, fuseki.url(), "name=counted", "record.max.statements=2")) {
        source.next();
        Harness.await().until(() -> values(name).get("readings-total").equals(1L));
        assertThat(values(name))
            .isEqualTo(
                Map.of(
                    "readings-total",
                    1L,
                    "records-total",
                    2L,
                    "statements-total",
                    3L,
                    "requests-total",
                    1L,
                    "retries-total",
                    0L));
      }
    }
    assertThat(BEANS.isRegistered(name)).isFalse();
  }

  private static Map<String, Object> values(ObjectName name) throws JMException {
    Map<String, Object> values = new HashMap<>();
    for (MBeanAttributeInfo attribute : BEANS.getMBeanInfo(name).getAttributes()) {
      values.put(attribute.getName(), BEANS.getAttribute(name, attribute.getName()));
    }
    return values;
  }
}
