package io.github.jellykafka.connect.sparql.source;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.connect.sparql.protocol.Checks;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.EndpointConfig;
import io.github.jellykafka.serde.UnknownSettings;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.Var;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.NonEmptyString;
import org.jspecify.annotations.Nullable;

/** The settings of the SPARQL source. */
public final class SparqlSourceConfig extends EndpointConfig {
  static final String TOPIC = "topic";
  static final String QUERY_URL = "sparql.query.url";
  static final String QUERY = "sparql.query";
  static final String TARGET_GRAPH = "sparql.target.graph";
  static final String EXPORT_DEFAULT = "sparql.export.default.graph";
  static final String INTERVAL = "sparql.interval.ms";
  static final String WATERMARK = "sparql.watermark.variable";
  static final String INITIAL_WATERMARK = "sparql.watermark.initial";

  public SparqlSourceConfig(Map<String, String> settings) {
    super(definition(), settings);
  }

  public static ConfigDef definition() {
    return withEndpointSettings(
        new ConfigDef()
            .define(
                TOPIC,
                STRING,
                NO_DEFAULT_VALUE,
                new NonEmptyString(),
                HIGH,
                "The topic to write to.")
            .define(QUERY_URL, STRING, NO_DEFAULT_VALUE, URL, HIGH, "The store's query endpoint.")
            .define(
                QUERY,
                STRING,
                null,
                HIGH,
                "A CONSTRUCT or DESCRIBE query. Without one, the source exports `"
                    + GRAPH
                    + "` or else the whole dataset.")
            .define(
                GRAPH,
                STRING,
                null,
                Checks.IRI,
                HIGH,
                "The graph to export as triples, or the graph that the query runs on.")
            .define(
                TARGET_GRAPH,
                STRING,
                null,
                Checks.IRI,
                MEDIUM,
                "The graph to put statements in that have none.")
            .define(
                EXPORT_DEFAULT,
                BOOLEAN,
                true,
                LOW,
                "Whether a dataset's export includes its default graph.")
            .define(
                INTERVAL,
                LONG,
                0L,
                atLeast(0),
                HIGH,
                "The time from the end of one reading to the start of the next. 0 reads once.")
            .define(
                WATERMARK,
                STRING,
                null,
                MEDIUM,
                "A variable of the CONSTRUCT that only grows, such as a time of change. Each reading then fetches only the solutions from the last value on.")
            .define(
                INITIAL_WATERMARK,
                STRING,
                null,
                Checks.text("a literal in Turtle", Watermark::parse),
                LOW,
                "The value that the first reading starts from, as in Turtle: `42` or `\"2024-01-01T00:00:00Z\"^^xsd:dateTime`.")
            .define(
                RecordLimits.STATEMENTS,
                INT,
                1000,
                atLeast(1),
                MEDIUM,
                "The most statements in a record.")
            .define(
                RecordLimits.BYTES, INT, 1_000_000, atLeast(1024), MEDIUM, RecordLimits.BYTES_DOC));
  }

  @Override
  public Map<String, String> conflicts() {
    Map<String, String> conflicts = super.conflicts();
    if (get(INITIAL_WATERMARK) != null && watermark() == null) {
      conflicts.put(WATERMARK, INITIAL_WATERMARK + " needs " + WATERMARK);
    }
    conflicts.putAll(UnknownSettings.in(originals(), definition()));
    WorkerRules.checkResumingSource(this, conflicts::put);
    Query query;
    try {
      query = query();
    } catch (IllegalArgumentException e) {
      conflicts.put(QUERY, "Invalid " + QUERY + ": " + e.getMessage());
      return conflicts;
    }
    Var variable = watermark();
    if (variable == null) {
      return conflicts;
    }
    if (query == null || !query.isConstructType()) {
      conflicts.put(WATERMARK, WATERMARK + " needs a CONSTRUCT in " + QUERY);
    } else if (query.hasLimit() || query.hasOffset()) {
      conflicts.put(QUERY, "Remove LIMIT and OFFSET: the watermark would pass what they leave out");
    } else if (!Queries.variablesOf(query).contains(variable)) {
      conflicts.put(
          WATERMARK,
          "The query's solutions have no " + variable + ", only " + Queries.variablesOf(query));
    }
    return conflicts;
  }

  URI queryUrl() {
    return Objects.requireNonNull(url(QUERY_URL));
  }

  /**
   * The user's query, parsed anew; null for an export.
   *
   * @throws IllegalArgumentException if it is not one that the source can run
   */
  @Nullable Query query() {
    String text = getString(QUERY);
    return text == null ? null : Queries.parse(text, Endpoint.describe(queryUrl()), graph());
  }

  @Nullable String graph() {
    return getString(GRAPH);
  }

  @Nullable Var watermark() {
    String name = getString(WATERMARK);
    return name == null ? null : Var.alloc(name.replaceFirst("^[?$]", ""));
  }

  /** What is read, as the source partition. Another query is another partition, and starts over. */
  Map<String, String> partition() {
    String what =
        String.join(
            "\n",
            Objects.toString(queryUrl().getRawQuery(), ""),
            Objects.toString(graph(), ""),
            Objects.toString(watermark(), ""),
            Objects.toString(getString(QUERY), ""));
    // One entry: Connect finds an offset by the partition's bytes, which depend on a map's order.
    return Map.of("source", Endpoint.describe(queryUrl()) + "#" + BlankNodes.scopeOf(what));
  }
}
