package io.github.jellykafka.it;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * Real brokers and workers for tests. The shared ones start on first use and end with this JVM;
 * tests must not stop them. Private ones come back started, and their test closes them. Logs stay
 * in {@code target/servers} until the next run.
 */
public final class Cluster {
  /** How long a test waits for something that must happen. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final Path SERVERS =
      Project.root()
          .resolve("integration-tests/target/servers")
          .resolve(WorkerKind.current().name().toLowerCase(Locale.ROOT));
  private static final AtomicInteger NAMES = new AtomicInteger();

  private static final Map<WorkerKind, Worker> SHARED_WORKERS = new EnumMap<>(WorkerKind.class);
  private static Broker sharedBroker;

  static {
    try {
      PathUtils.deleteDirectory(Files.createDirectories(SERVERS));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Cluster() {}

  /** The shared broker. It applies retention and compaction within a second. */
  public static synchronized Broker broker() {
    if (sharedBroker == null) {
      sharedBroker = newBroker(Map.of());
    }
    return sharedBroker;
  }

  /** The shared distributed worker of this run's kind, on the shared broker. */
  public static Worker worker() {
    return worker(WorkerKind.current());
  }

  /** The shared worker of this kind, for a test of what only that kind does. */
  public static synchronized Worker worker(WorkerKind kind) {
    return SHARED_WORKERS.computeIfAbsent(
        kind, absent -> newWorker(kind, installation(), broker(), Map.of()));
  }

  /** A private broker. */
  public static Broker newBroker(Map<String, String> overrides) {
    Map<String, String> settings = new HashMap<>();
    settings.put("log.cleaner.backoff.ms", "500");
    settings.put("log.retention.check.interval.ms", "500");
    settings.put("log.initial.task.delay.ms", "500");
    settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
    settings.putAll(overrides);
    return new Broker(installation(), directory("broker"), settings).start();
  }

  /**
   * A private broker that enforces ACLs. The users log in with {@link #saslClient}; clients of the
   * plain listener are super users.
   */
  public static Broker newSaslBroker(List<String> users, Map<String, String> overrides) {
    StringBuilder accounts = new StringBuilder();
    users.forEach(user -> accounts.append(" user_%s=\"%s\"".formatted(user, passwordOf(user))));
    Map<String, String> settings = new HashMap<>();
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("listener.name.sasl_plaintext.plain.sasl.jaas.config", jaas(accounts.toString()));
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:ANONYMOUS");
    settings.putAll(overrides);
    return newBroker(settings);
  }

  /** The connection settings of one of the users of a {@link #newSaslBroker}. */
  public static Map<String, String> saslClient(Broker broker, String user) {
    return Map.of(
        "bootstrap.servers",
        broker.saslBootstrapServers(),
        "security.protocol",
        "SASL_PLAINTEXT",
        "sasl.mechanism",
        "PLAIN",
        "sasl.jaas.config",
        jaas(" username=\"%s\" password=\"%s\"".formatted(user, passwordOf(user))));
  }

  /** A private distributed worker of this run's kind, in a group of its own. */
  public static Worker newWorker(Broker broker, Map<String, String> overrides) {
    return newWorker(installation(), broker, overrides);
  }

  /** A private distributed worker with another Kafka, plugin folder or JVM options. */
  public static Worker newWorker(
      Installation installation, Broker broker, Map<String, String> overrides) {
    return newWorker(WorkerKind.current(), installation, broker, overrides);
  }

  private static Worker newWorker(
      WorkerKind kind, Installation installation, Broker broker, Map<String, String> overrides) {
    String group = unique("connect");
    Map<String, String> settings = new HashMap<>();
    settings.put("group.id", group);
    settings.put("config.storage.topic", group + "-configs");
    settings.put("offset.storage.topic", group + "-offsets");
    settings.put("status.storage.topic", group + "-status");
    settings.put("offset.storage.partitions", "1");
    settings.put("status.storage.partitions", "1");
    settings.put("offset.flush.interval.ms", "500");
    // The work of a killed worker moves on within seconds.
    settings.put("scheduled.rebalance.max.delay.ms", "0");
    for (String client : List.of("", "consumer.")) {
      settings.put(client + "session.timeout.ms", "6000");
      settings.put(client + "heartbeat.interval.ms", "500");
    }
    // Sinks notice a topic that is created after they start.
    settings.put("consumer.metadata.max.age.ms", "2000");
    settings.putAll(overrides);
    return start(kind.settings(), installation, broker.bootstrapServers(), settings);
  }

  /** Another private worker in the group of this one. */
  public static Worker join(Worker member) {
    return start(
        Map.of(), installation(), member.settings().get("bootstrap.servers"), member.settings());
  }

  /** The Kafka and the plugin that the build has left in the checkout. */
  public static Installation installation(String... workerJvmOptions) {
    List<String> options = new ArrayList<>(ChildJvm.LIGHT);
    options.addAll(List.of("-Xmx1g", "-Dorg.slf4j.simpleLogger.log.io.github.jellykafka=info"));
    options.addAll(List.of(workerJvmOptions));
    return Installation.at(Project.root()).withWorkerJvmOptions(options);
  }

  /** A main class of the tests in a JVM of its own, started, which a test can kill. */
  public static ChildJvm newJvm(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(main.getName()));
    command.addAll(List.of(arguments));
    String classPath = System.getProperty("java.class.path");
    ChildJvm jvm =
        new ChildJvm("program", directory("program"), classPath, ChildJvm.LIGHT, command);
    jvm.start();
    return jvm;
  }

  /** A name for a topic, group or connector that no other test in this JVM has. */
  public static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  /** Awaitility, with a time-out that suits a loaded machine. */
  public static ConditionFactory await() {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread();
  }

  private static Worker start(
      Map<String, String> base,
      Installation installation,
      String bootstrapServers,
      Map<String, String> settings) {
    return new Worker(
            Worker.Mode.DISTRIBUTED,
            base,
            installation,
            directory("worker"),
            bootstrapServers,
            settings)
        .start();
  }

  private static Path directory(String kind) {
    return SERVERS.resolve(unique(kind));
  }

  private static String passwordOf(String user) {
    return user + "-secret";
  }

  private static String jaas(String options) {
    return "org.apache.kafka.common.security.plain.PlainLoginModule required" + options + ";";
  }
}
