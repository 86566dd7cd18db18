package io.github.jellykafka.serde;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Range.between;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The settings of the serializer, the deserializer, the Serdes and the converter. */
public final class JellyConfig extends AbstractConfig {
  public static final String TABLES_TOPIC = "jelly.tables.topic";
  public static final String TABLES_CLIENT_PREFIX = "jelly.tables.client.";
  public static final String FETCH_TIMEOUT = "jelly.tables.fetch.timeout.ms";
  public static final String CONFIRM_INTERVAL = "jelly.tables.confirm.interval.ms";
  public static final String VERSION = "jelly.version";
  public static final String NAME_TABLE_SIZE = "jelly.name.table.size";
  public static final String PREFIX_TABLE_SIZE = "jelly.prefix.table.size";
  public static final String DATATYPE_TABLE_SIZE = "jelly.datatype.table.size";

  private static final String IN_MEMORY = "memory://";
  private static final Pattern TOPIC = Pattern.compile("|memory://.+|[A-Za-z0-9._-]{1,249}");
  private static final Pattern CONNECTION =
      Pattern.compile("bootstrap\\.servers|client\\.dns\\.lookup|(security|ssl|sasl)\\..*");

  private static final ConfigDef DEFINITION = definition();

  public JellyConfig(Map<String, ?> settings) {
    super(DEFINITION, settings, false);
    // The last three are for Streams.
    UnknownSettings.refuse(
        settings,
        DEFINITION,
        TABLES_CLIENT_PREFIX,
        "jelly.timestamp.",
        "jelly.deserialization.",
        "jelly.processing.");
  }

  /** A new definition of the settings. */
  public static ConfigDef definition() {
    return new ConfigDef()
        .define(
            TABLES_TOPIC,
            STRING,
            null,
            ConfigDef.LambdaValidator.with(JellyConfig::checkTopic, () -> "a topic name"),
            HIGH,
            "The compacted topic that keeps shared tables. Setting it turns them on; give writers"
                + " and readers the same value, readers first. Writers create it. It is reached"
                + " with the `bootstrap.servers`, `client.dns.lookup`, `security.*`, `ssl.*` and"
                + " `sasl.*` beside this setting; `jelly.tables.client.` in front of a client"
                + " setting overrides them. For tests only, `memory://NAME` keeps tables in the"
                + " JVM.")
        .define(
            FETCH_TIMEOUT,
            LONG,
            60_000L,
            between(1, Duration.ofDays(1).toMillis()),
            LOW,
            "How long a reader tries to fetch tables before it stops. Keep it well under"
                + " `max.poll.interval.ms`.")
        .define(
            CONFIRM_INTERVAL,
            LONG,
            300_000L,
            between(1, Duration.ofDays(1).toMillis()),
            LOW,
            "How often a writer checks that its tables are still in the tables topic, and stores"
                + " them again if not. Tables unconfirmed for three intervals are not used.")
        .define(
            VERSION,
            STRING,
            "1.2",
            ConfigDef.ValidString.in("1.2", "1.1"),
            LOW,
            "The Jelly version to write. 1.1 suits readers such as Jelly-JVM 3, but is larger,"
                + " has no shared tables and cannot hold base directions. All versions are read.")
        .define(
            NAME_TABLE_SIZE,
            INT,
            Limits.NAMES,
            between(128, Limits.NAMES),
            LOW,
            "Entries in the name table. Jelly 1.1 uses at most 4096.")
        .define(
            PREFIX_TABLE_SIZE,
            INT,
            Limits.PREFIXES,
            between(0, Limits.PREFIXES),
            LOW,
            "Entries in the prefix table; 0 turns it off. Jelly 1.1 uses at most 1024.")
        .define(
            DATATYPE_TABLE_SIZE,
            INT,
            Limits.DATATYPES,
            between(1, Limits.DATATYPES),
            LOW,
            "Entries in the datatype table.");
  }

  /** The options that records are written with. */
  public JellyOptions options() {
    JellyOptions largest =
        getString(VERSION).equals("1.1") ? JellyOptions.rows() : JellyOptions.columns();
    return largest.withTables(
        Math.min(getInt(NAME_TABLE_SIZE), largest.names()),
        Math.min(getInt(PREFIX_TABLE_SIZE), largest.prefixes()),
        getInt(DATATYPE_TABLE_SIZE));
  }

  /** Where shared tables are kept, or null if they are off. */
  @Nullable TableStore store() {
    String topic = getString(TABLES_TOPIC);
    if (topic == null || topic.isEmpty()) {
      return null;
    }
    return topic.startsWith(IN_MEMORY)
        ? MemoryTableStore.named(topic)
        : new KafkaTableStore(topic, new TableClients(clientSettings()));
  }

  Duration fetchTimeout() {
    return Duration.ofMillis(getLong(FETCH_TIMEOUT));
  }

  Duration confirmInterval() {
    return Duration.ofMillis(getLong(CONFIRM_INTERVAL));
  }

  /** The limit of the producer that passed its settings on, or Kafka's default. */
  int requestBytes() {
    return ProducerLimit.ofClient(originals());
  }

  /** Only what connects: never a group, a transactional id or an interceptor of the host. */
  Map<String, Object> clientSettings() {
    Map<String, Object> settings = connectionIn(originals());
    settings.putAll(originalsWithPrefix(TABLES_CLIENT_PREFIX));
    if (settings.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG) == null) {
      throw new ConfigException(
          TABLES_TOPIC
              + " needs bootstrap.servers beside it. A converter is not given the worker's: set"
              + " value.converter.bootstrap.servers, and any security settings in the same way");
    }
    return settings;
  }

  /** Those of a client's settings that say how it connects, in a map of the caller's own. */
  public static Map<String, Object> connectionIn(Map<String, ?> settings) {
    Map<String, Object> connection = new HashMap<>(settings);
    connection.keySet().removeIf(name -> !CONNECTION.matcher(name).matches());
    return connection;
  }

  private static void checkTopic(String name, @Nullable Object value) {
    if (value != null && !TOPIC.matcher(value.toString()).matches()) {
      throw new ConfigException(name, value, "Use letters, digits, '.', '_' and '-'");
    }
  }
}
