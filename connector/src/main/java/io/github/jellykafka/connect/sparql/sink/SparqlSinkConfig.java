package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.Range.between;
import static org.apache.kafka.common.config.ConfigDef.Type.BOOLEAN;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.connect.sparql.protocol.Checks;
import io.github.jellykafka.connect.sparql.protocol.EndpointConfig;
import io.github.jellykafka.connect.sparql.protocol.Skolem;
import io.github.jellykafka.serde.UnknownSettings;
import java.net.URI;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/** The settings of the SPARQL sink. */
public final class SparqlSinkConfig extends EndpointConfig {
  /** The number that the connector gives each task, to name its metrics. */
  public static final String TASK = "sparql.task";

  static final String UPDATE_URL = "sparql.update.url";
  static final String GRAPH_STORE_URL = "sparql.graph.store.url";
  static final String MODE = "sparql.mode";
  static final String BLANK_NODES = "sparql.blank.nodes";
  static final String CHANGED_VALUES = "sparql.changed.values";
  static final String BATCH_BYTES = "sparql.batch.bytes";
  static final String GZIP = "sparql.http.gzip";
  static final String LINGER = "sparql.batch.linger.ms";

  enum Mode {
    ADD,
    DELETE,
    REPLACE,
    PATCH
  }

  private enum BlankNodePolicy {
    SKOLEMIZE,
    KEEP
  }

  private enum ChangedValues {
    REFUSE,
    ACCEPT
  }

  public SparqlSinkConfig(Map<String, String> settings) {
    super(definition(), settings);
  }

  public static ConfigDef definition() {
    return withEndpointSettings(
        WorkerRules.withSinkSettings(new ConfigDef())
            .define(
                GRAPH_STORE_URL,
                STRING,
                null,
                URL,
                HIGH,
                "The store's Graph Store Protocol endpoint, without `?graph=`: the fast way to add and replace.")
            .define(
                UPDATE_URL,
                STRING,
                null,
                URL,
                HIGH,
                "The store's SPARQL Update endpoint. With both URLs, it gets only the batches that delete statements.")
            .define(
                MODE,
                STRING,
                "add",
                oneOf(Mode.class),
                HIGH,
                "What a record does: add its statements, delete them, replace the graph that its key names, or"
                    + " apply its text as an RDF Patch. A record whose Content-Type is application/rdf-patch is a patch in every mode.")
            .define(
                GRAPH,
                STRING,
                null,
                Checks.IRI,
                MEDIUM,
                "The graph for statements that have none. Unset, they go to the store's default graph.")
            .define(
                BLANK_NODES,
                STRING,
                "skolemize",
                oneOf(BlankNodePolicy.class),
                MEDIUM,
                "skolemize writes each blank node as a lasting IRI. keep leaves it blank, and is only for replace mode with each graph in one record.")
            .define(
                CHANGED_VALUES,
                STRING,
                "refuse",
                oneOf(ChangedValues.class),
                MEDIUM,
                "What to do with a value that the store is known to change, such as a decimal that it rounds. refuse makes its record a bad one; accept writes it.")
            .define(
                BATCH_BYTES,
                INT,
                8 << 20,
                between(1, 256 << 20),
                MEDIUM,
                "The size of a full batch, as N-Triples. A task holds about two.")
            .define(
                GZIP,
                BOOLEAN,
                false,
                LOW,
                "Whether to compress requests, for a slow network. Fuseki takes that; many stores do not.")
            .define(
                LINGER,
                INT,
                100,
                between(0, 3_600_000),
                LOW,
                "How long a record waits for others. A batch goes sooner once it is full, or is an eighth full and holds 1 MiB."));
  }

  @Override
  public Map<String, String> conflicts() {
    Map<String, String> conflicts = super.conflicts();
    conflicts.putAll(UnknownSettings.in(originals(), definition(), TASK));
    WorkerRules.checkSink(originalsStrings(), conflicts::put);
    URI graphStore = graphStoreUrl();
    if (updateUrl() == null && graphStore == null) {
      conflicts.put(GRAPH_STORE_URL, "Set " + GRAPH_STORE_URL + " or " + UPDATE_URL);
    } else if (updateUrl() == null && (mode() == Mode.DELETE || mode() == Mode.PATCH)) {
      conflicts.put(
          UPDATE_URL, "The Graph Store Protocol cannot delete statements: set " + UPDATE_URL);
    }
    if (graphStore != null
        && ("&" + graphStore.getRawQuery())
            .matches(".*&(graph|graph-uri|default|context)([=&].*)?")) {
      conflicts.put(
          GRAPH_STORE_URL,
          "Leave the graph out of " + GRAPH_STORE_URL + " and name it in " + GRAPH);
    }
    if (keepsBlankNodes() && mode() != Mode.REPLACE) {
      conflicts.put(
          BLANK_NODES,
          "A store makes new blank nodes in every request, so batches would split them and retries"
              + " would double them: use skolemize, or "
              + MODE
              + "=replace");
    }
    return conflicts;
  }

  @Nullable URI updateUrl() {
    return url(UPDATE_URL);
  }

  @Nullable URI graphStoreUrl() {
    return url(GRAPH_STORE_URL);
  }

  Mode mode() {
    return choice(MODE, Mode.class);
  }

  /** Where statements without a graph go: an IRI or {@link Step#DEFAULT_GRAPH}. */
  String graph() {
    return Objects.requireNonNullElse(getString(GRAPH), Step.DEFAULT_GRAPH);
  }

  boolean keepsBlankNodes() {
    return choice(BLANK_NODES, BlankNodePolicy.class) == BlankNodePolicy.KEEP;
  }

  /** From a blank node's label to what stands for the node in a request. */
  UnaryOperator<String> blankNodeSpelling() {
    Skolem skolem = skolem();
    return keepsBlankNodes()
        ? label -> "_:b" + HexFormat.of().formatHex(label.getBytes(UTF_8))
        : label -> '<' + skolem.iriOf(label) + '>';
  }

  boolean acceptsChangedValues() {
    return choice(CHANGED_VALUES, ChangedValues.class) == ChangedValues.ACCEPT;
  }

  int batchBytes() {
    return getInt(BATCH_BYTES);
  }

  Duration linger() {
    return Duration.ofMillis(getInt(LINGER));
  }
}
