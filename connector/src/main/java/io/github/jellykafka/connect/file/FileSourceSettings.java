package io.github.jellykafka.connect.file;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LIST;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The file source's settings: their names, defaults and documentation. */
final class FileSourceSettings {
  static final String FILES = "files";
  static final String TOPIC = "topic";
  static final String WATCH = "files.watch";
  static final String WATCH_INTERVAL = "files.watch.interval.ms";
  static final String SETTLE = "files.settle.ms";
  static final String AFTER_READ = "files.after.read";
  static final String DONE_DIRECTORY = "files.done.directory";
  static final String ON_ERROR = "files.on.error";
  static final String ERROR_DIRECTORY = "files.error.directory";
  static final String FORMAT = "format";
  static final String BASE = "base.iri";
  static final String GRAPH = "graph";
  static final String CONTEXTS = "jsonld.contexts";
  static final String RECORD_PER = "record.per";
  static final String RECORD_KEY = "record.key";

  static final String AUTO = "auto";

  enum AfterRead {
    KEEP,
    MOVE,
    DELETE
  }

  enum OnError {
    FAIL,
    SET_ASIDE
  }

  enum RecordPer {
    BATCH,
    SUBJECT,
    GRAPH,
    FILE
  }

  private FileSourceSettings() {}

  static ConfigDef definition() {
    ConfigDef settings = new ConfigDef();
    files(settings);
    parsing(settings);
    records(settings);
    return settings;
  }

  private static void files(ConfigDef settings) {
    settings
        .define(
            FILES,
            STRING,
            NO_DEFAULT_VALUE,
            new ConfigDef.NonEmptyString(),
            HIGH,
            "Files, directories and globs, separated by commas. Write a comma in a name as `\\,`. A directory is searched with its subdirectories for files with an RDF extension, or for all files if `format` is set. Every worker must see the same files at the same paths.")
        .define(
            TOPIC,
            STRING,
            NO_DEFAULT_VALUE,
            named("a topic name", FileSourceSettings::checkTopic),
            HIGH,
            "The topic to write to.")
        .define(
            WATCH,
            BOOLEAN,
            false,
            HIGH,
            "Whether to keep looking for new and changed files. Otherwise a task reads the files that are there when it starts.")
        .define(
            WATCH_INTERVAL,
            LONG,
            1000L,
            atLeast(10),
            LOW,
            "The pause between two looks at the watched paths.")
        .define(
            SETTLE,
            LONG,
            5000L,
            atLeast(0),
            MEDIUM,
            "How long a file must stay unchanged before it is read, so that one still being written is not read half-way. Use 0 if files appear by renaming.")
        .define(
            AFTER_READ,
            STRING,
            "keep",
            Settings.oneOf(AfterRead.values()),
            MEDIUM,
            "What happens to a file once Kafka has acknowledged all its records: `keep`, `move` to `files.done.directory`, or `delete`.")
        .define(
            DONE_DIRECTORY,
            STRING,
            null,
            MEDIUM,
            "Where `files.after.read=move` puts files. It is never read, and nothing in it is overwritten.")
        .define(
            ON_ERROR,
            STRING,
            "fail",
            Settings.oneOf(OnError.values()),
            MEDIUM,
            "What a file that cannot be read does: `fail` stops the task, and `set_aside` logs the error and goes on with the other files.")
        .define(
            ERROR_DIRECTORY,
            STRING,
            null,
            MEDIUM,
            "Where a file that is set aside is moved, next to a `.error` file with the cause. If unset, the file stays and is tried again when it changes.");
  }

  private static void parsing(ConfigDef settings) {
    settings
        .define(
            FORMAT,
            STRING,
            AUTO,
            named(
                AUTO + ", " + String.join(", ", RdfSyntax.ids()), FileSourceSettings::checkFormat),
            MEDIUM,
            "The syntax of the files, or `auto` to go by each file's extension. Compression always goes by the extension: `.gz`, `.bz2`, `.xz` or `.zst`.")
        .define(
            BASE,
            STRING,
            null,
            named("an absolute IRI", FileSourceSettings::checkIri),
            MEDIUM,
            "The base for relative IRIs. Without one, here or in the file, a relative IRI is an error.")
        .define(
            GRAPH,
            STRING,
            null,
            named("an absolute IRI", FileSourceSettings::checkIri),
            MEDIUM,
            "The named graph that takes the statements of a file's default graph. Statements in named graphs stay in them.")
        .define(
            CONTEXTS,
            LIST,
            List.of(),
            LOW,
            "The JSON-LD contexts that files may name, each as `URL=PATH` of a local copy. No context is ever fetched.");
  }

  private static void records(ConfigDef settings) {
    settings
        .define(
            RECORD_PER,
            STRING,
            "batch",
            Settings.oneOf(RecordPer.values()),
            MEDIUM,
            "What one record holds: a `batch` of statements, consecutive statements with one `subject` or one `graph`, or a whole `file`. What exceeds `record.max.bytes` continues in further records with the same key.")
        .define(
            RECORD_KEY,
            BOOLEAN,
            true,
            LOW,
            "Whether records have a key: the subject, the graph, or for batches and files the value of `graph` or else the file's URI. Without keys one file spreads over all partitions and loses its order.")
        .define(
            RecordLimits.STATEMENTS,
            INT,
            1000,
            atLeast(1),
            MEDIUM,
            "The most statements in a record when `record.per` is `batch`.")
        .define(RecordLimits.BYTES, INT, 1_000_000, atLeast(4096), MEDIUM, RecordLimits.BYTES_DOC);
  }

  private static ConfigDef.Validator named(String description, ConfigDef.Validator check) {
    return new ConfigDef.Validator() {
      @Override
      public void ensureValid(String name, @Nullable Object value) {
        if (value != null) {
          check.ensureValid(name, value);
        }
      }

      @Override
      public String toString() {
        return description;
      }
    };
  }

  private static void checkTopic(String name, Object value) {
    if (!value.toString().matches("[A-Za-z0-9._-]{1,249}")) {
      throw new ConfigException(name, value, "Use up to 249 letters, digits, '.', '_' and '-'");
    }
  }

  private static void checkFormat(String name, Object value) {
    if (!AUTO.equalsIgnoreCase(value.toString()) && RdfSyntax.byName(value.toString()).isEmpty()) {
      throw new ConfigException(name, value, "Use auto, " + String.join(", ", RdfSyntax.ids()));
    }
  }

  private static void checkIri(String name, Object value) {
    try {
      RdfInput.of(RdfSyntax.TURTLE).withBase(value.toString().isEmpty() ? null : value.toString());
    } catch (RdfException e) {
      throw new ConfigException(
          name, value, "Use an absolute IRI without angle brackets, such as https://example.org/a");
    }
  }
}
