package io.github.jellykafka.connect.file;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.connect.file.Settings.Rule;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.UnknownSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** The file sink's settings. */
final class FileSinkConfig extends AbstractConfig {
  static final String DIRECTORY = "directory";
  static final String FORMAT = "format";
  static final String COMPRESSION = "compression";
  static final String JELLY_VERSION = "jelly.version";
  static final String ROLL_BYTES = "roll.bytes";
  static final String ROLL_RECORDS = "roll.records";
  static final String ROLL_STATEMENTS = "roll.statements";
  static final String ROLL_INTERVAL = "roll.interval.ms";
  static final String ROLL_IDLE = "roll.idle.ms";

  private final Map<String, String> given;

  FileSinkConfig(Map<String, String> props) {
    super(definition(), props, false);
    given = props;
  }

  static ConfigDef definition() {
    return WorkerRules.withSinkSettings(new ConfigDef())
        .define(
            DIRECTORY,
            STRING,
            NO_DEFAULT_VALUE,
            new ConfigDef.NonEmptyString(),
            HIGH,
            "Where files appear. It is created if need be. With several workers it must be one shared file system with atomic renames.")
        .define(
            FORMAT,
            STRING,
            "jelly",
            Settings.oneOf(
                RdfSyntax.JELLY,
                RdfSyntax.NQUADS,
                RdfSyntax.NTRIPLES,
                RdfSyntax.TRIG,
                RdfSyntax.TURTLE),
            HIGH,
            "The syntax of the files. With `ntriples` or `turtle`, a record that has a named graph is an error.")
        .define(
            COMPRESSION,
            STRING,
            "none",
            Settings.oneOf(Compression.values()),
            MEDIUM,
            "The compression of the files.")
        .define(
            JELLY_VERSION,
            STRING,
            "1.2",
            ConfigDef.ValidString.in("1.2", "1.1"),
            LOW,
            "The version of Jelly files. Jelly-JVM 3 reads only 1.1, which cannot hold base directions.")
        .define(
            ROLL_BYTES,
            LONG,
            256L << 20,
            atLeast(0),
            MEDIUM,
            "A file is completed when about this many bytes are on disk. 0 means no limit.")
        .define(
            ROLL_RECORDS,
            LONG,
            0L,
            atLeast(0),
            MEDIUM,
            "A file is completed when it holds this many records. 0 means no limit.")
        .define(
            ROLL_STATEMENTS,
            LONG,
            0L,
            atLeast(0),
            MEDIUM,
            "A file is completed with the record that brings it to this many statements. 0 means no limit.")
        .define(
            ROLL_INTERVAL,
            LONG,
            60_000L,
            atLeast(0),
            MEDIUM,
            "A file is completed this long after its first record arrived. 0 means no limit.")
        .define(
            ROLL_IDLE,
            LONG,
            0L,
            atLeast(0),
            LOW,
            "A file is completed when its partition has brought no record for this long. 0 means no limit.");
  }

  /** Reports each broken rule. */
  void check(BiConsumer<String, String> report) {
    UnknownSettings.in(given, definition()).forEach(report);
    WorkerRules.checkSink(given, report);
    Settings.report(
        List.of(new Rule(DIRECTORY, this::checkDirectory), new Rule(ROLL_INTERVAL, this::roll)),
        report);
  }

  TaskIdentity task() {
    return TaskIdentity.of(given);
  }

  Path directory() {
    return FileNames.path(DIRECTORY, getString(DIRECTORY));
  }

  RdfSyntax syntax() {
    return Settings.constant(RdfSyntax.class, getString(FORMAT));
  }

  Compression compression() {
    return Settings.constant(Compression.class, getString(COMPRESSION));
  }

  JellyOptions jellyOptions() {
    return getString(JELLY_VERSION).equals("1.1") ? JellyOptions.rows() : JellyOptions.columns();
  }

  RollPolicy roll() {
    RollPolicy policy =
        new RollPolicy(
            limit(ROLL_BYTES),
            limit(ROLL_RECORDS),
            limit(ROLL_STATEMENTS),
            limit(ROLL_INTERVAL),
            limit(ROLL_IDLE));
    if (policy.equals(RollPolicy.NEVER)) {
      throw new ConfigException(
          ROLL_INTERVAL, 0, "With every roll setting at 0 no file would appear");
    }
    return policy;
  }

  private long limit(String setting) {
    long value = getLong(setting);
    return value == 0 ? RollPolicy.NO_LIMIT : Math.min(value, RollPolicy.NO_LIMIT);
  }

  private void checkDirectory() {
    Path existing = directory();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new ConfigException(
          DIRECTORY,
          getString(DIRECTORY),
          FileNames.display(existing) + " is not a directory that this worker may write to");
    }
  }
}
