package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.connect.HeaderText;
import io.github.jellykafka.functions.HeaderFilter;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Values;

/** Matches a record by a header, by default its source. It never looks at the value. */
public final class MatchHeader<R extends ConnectRecord<R>> extends Match<R> {
  private static final String HEADER = "header";
  private static final String VALUES = "values";
  private static final String PATTERN = "pattern";

  @Override
  public ConfigDef config() {
    return definition()
        .define(
            HEADER,
            ConfigDef.Type.STRING,
            HeaderFilter.SOURCE,
            new ConfigDef.NonEmptyString(),
            Importance.HIGH,
            "The name of the header. Of several, the last counts.")
        .define(
            VALUES,
            ConfigDef.Type.LIST,
            null,
            Importance.HIGH,
            "The values that match. Set either this or `pattern`.")
        .define(
            PATTERN,
            ConfigDef.Type.STRING,
            null,
            Settings.acceptedBy(Pattern::compile, "a regular expression"),
            Importance.HIGH,
            "A Java regular expression that the whole value must match.");
  }

  @Override
  Function<R, Boolean> create(AbstractConfig config) {
    String name = config.getString(HEADER);
    boolean inverted = inverted(config);
    if (!Settings.isFirstOf(config, VALUES, PATTERN)) {
      HeaderFilter filter = HeaderFilter.matching(name, Pattern.compile(config.getString(PATTERN)));
      return record -> filter.accepts(HeaderText.exactly(record, name)) != inverted;
    }
    HeaderFilter exact = HeaderFilter.oneOf(name, config.getList(VALUES));
    HeaderFilter parsed = HeaderFilter.oneOf(name, spellings(config.getList(VALUES)));
    return record ->
        (HeaderText.mayBeRespelt(record, name) ? parsed : exact)
                .accepts(HeaderText.of(record, name))
            != inverted;
  }

  /** A sink's default header converter has already turned 007 into the number 7. */
  private static List<String> spellings(List<String> values) {
    return values.stream()
        .flatMap(v -> Stream.of(v, Values.convertToString(null, Values.parseString(v).value())))
        .filter(Objects::nonNull)
        .toList();
  }
}
