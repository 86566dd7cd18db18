package io.github.jellykafka.connect.file;

import static io.github.jellykafka.connect.file.FileSourceSettings.AFTER_READ;
import static io.github.jellykafka.connect.file.FileSourceSettings.BASE;
import static io.github.jellykafka.connect.file.FileSourceSettings.CONTEXTS;
import static io.github.jellykafka.connect.file.FileSourceSettings.DONE_DIRECTORY;
import static io.github.jellykafka.connect.file.FileSourceSettings.ERROR_DIRECTORY;
import static io.github.jellykafka.connect.file.FileSourceSettings.FILES;
import static io.github.jellykafka.connect.file.FileSourceSettings.FORMAT;
import static io.github.jellykafka.connect.file.FileSourceSettings.GRAPH;
import static io.github.jellykafka.connect.file.FileSourceSettings.ON_ERROR;
import static io.github.jellykafka.connect.file.FileSourceSettings.RECORD_KEY;
import static io.github.jellykafka.connect.file.FileSourceSettings.RECORD_PER;
import static io.github.jellykafka.connect.file.FileSourceSettings.SETTLE;
import static io.github.jellykafka.connect.file.FileSourceSettings.TOPIC;
import static io.github.jellykafka.connect.file.FileSourceSettings.WATCH;
import static io.github.jellykafka.connect.file.FileSourceSettings.WATCH_INTERVAL;

import io.github.jellykafka.connect.InputConfig;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.connect.file.FileSourceSettings.AfterRead;
import io.github.jellykafka.connect.file.FileSourceSettings.OnError;
import io.github.jellykafka.connect.file.FileSourceSettings.RecordPer;
import io.github.jellykafka.connect.file.Settings.Rule;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.UnknownSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The values of the file source's settings. */
final class FileSourceConfig extends AbstractConfig {
  private final Map<String, String> given;

  FileSourceConfig(Map<String, String> props) {
    super(FileSourceSettings.definition(), props, false);
    given = props;
  }

  /** Reports the broken rules among those that hold whatever is on the disk now. */
  void check(BiConsumer<String, String> report) {
    UnknownSettings.in(given, FileSourceSettings.definition()).forEach(report);
    WorkerRules.checkResumingSource(this, report);
    Settings.report(
        List.of(
            new Rule(FILES, this::selection),
            new Rule(CONTEXTS, this::contexts),
            new Rule(AFTER_READ, this::checkAfterRead),
            new Rule(ERROR_DIRECTORY, this::errorDirectory),
            new Rule(DONE_DIRECTORY, this::doneDirectory)),
        report);
  }

  FileSelection selection() {
    List<Path> excluded =
        Stream.of(doneDirectory(), errorDirectory()).filter(Objects::nonNull).toList();
    return new FileSelection(getString(FILES), excluded, format().isPresent());
  }

  /**
   * Whether a path that matches nothing is a mistake, as opposed to work that is done or to come.
   */
  boolean filesMustExist() {
    return !watch() && afterRead() == AfterRead.KEEP && errorDirectory() == null;
  }

  TaskIdentity task() {
    return TaskIdentity.of(given);
  }

  String topic() {
    return getString(TOPIC);
  }

  boolean watch() {
    return getBoolean(WATCH);
  }

  Duration watchInterval() {
    return Duration.ofMillis(getLong(WATCH_INTERVAL));
  }

  Duration settle() {
    return Duration.ofMillis(getLong(SETTLE));
  }

  AfterRead afterRead() {
    return Settings.constant(AfterRead.class, getString(AFTER_READ));
  }

  OnError onError() {
    return Settings.constant(OnError.class, getString(ON_ERROR));
  }

  @Nullable Path doneDirectory() {
    return directory(DONE_DIRECTORY, AFTER_READ + "=move", afterRead() == AfterRead.MOVE);
  }

  @Nullable Path errorDirectory() {
    return directory(ERROR_DIRECTORY, ON_ERROR + "=set_aside", onError() == OnError.SET_ASIDE);
  }

  /** How to read the file of this name. */
  RdfInput input(String fileName) {
    RdfSyntax syntax =
        format()
            .or(() -> RdfSyntax.byFileName(fileName))
            .orElseThrow(
                () ->
                    new RdfException(
                        fileName + ": the extension names no RDF syntax; set " + FORMAT));
    return RdfInput.of(syntax).withBase(text(BASE)).withContexts(contexts());
  }

  @Nullable String graph() {
    return text(GRAPH);
  }

  RecordPer recordPer() {
    return Settings.constant(RecordPer.class, getString(RECORD_PER));
  }

  boolean keyed() {
    return getBoolean(RECORD_KEY);
  }

  RecordLimits recordLimits() {
    RecordLimits limits = RecordLimits.of(this);
    return recordPer() == RecordPer.BATCH
        ? limits
        : new RecordLimits(Integer.MAX_VALUE, limits.bytes());
  }

  private void checkAfterRead() {
    if (afterRead() == AfterRead.MOVE && text(DONE_DIRECTORY) == null) {
      throw new ConfigException(AFTER_READ, "move", "Set " + DONE_DIRECTORY + " too");
    }
  }

  private Optional<RdfSyntax> format() {
    return RdfSyntax.byName(getString(FORMAT));
  }

  private Map<String, Path> contexts() {
    return InputConfig.contextCopies(
        CONTEXTS, getList(CONTEXTS), text -> FileNames.path(CONTEXTS, text));
  }

  private @Nullable Path directory(String setting, String use, boolean used) {
    String text = text(setting);
    if (text != null && !used) {
      throw new ConfigException(setting, text, "It has no effect without " + use);
    }
    return text == null ? null : FileNames.path(setting, text);
  }

  private @Nullable String text(String setting) {
    String value = getString(setting);
    return value == null || value.isEmpty() ? null : value;
  }
}
