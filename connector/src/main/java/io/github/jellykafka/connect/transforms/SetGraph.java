package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.connect.HeaderText;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.functions.GraphSetter;
import io.github.jellykafka.functions.IriTemplate;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** Moves a record's statements into one graph. */
public final class SetGraph<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String GRAPH = "graph";
  private static final String KEEP_NAMED = "keep.named";
  private static final String HEADER = "header.";

  @Override
  public ConfigDef config() {
    return new ConfigDef()
        .define(
            GRAPH,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            Settings.acceptedBy(SetGraph::setterFor, "an IRI template, or default"),
            Importance.HIGH,
            "The graph's IRI, or `default`. `{topic}`, `{key}` and `{header.NAME}` are filled in,"
                + " percent-encoded; with a plus, as in `{+key}`, as they are.")
        .define(
            KEEP_NAMED,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether statements that are in a named graph stay there.");
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    Function<ConnectRecord<?>, GraphSetter> setters = setterFor(config.getString(GRAPH));
    boolean keepNamed = config.getBoolean(KEEP_NAMED);
    return record -> {
      GraphSetter setter = setters.apply(record);
      return Optional.of(
          withStatements(
              record,
              (keepNamed ? setter.keepingNamedGraphs() : setter).apply(statements(record))));
    };
  }

  private static Function<ConnectRecord<?>, GraphSetter> setterFor(String graph) {
    if (graph.equalsIgnoreCase("default")) {
      return record -> GraphSetter.defaultGraph();
    }
    IriTemplate template = new IriTemplate(graph);
    for (String name : template.names()) {
      if (!name.equals("topic") && !name.equals("key") && !name.startsWith(HEADER)) {
        throw new IllegalArgumentException("{" + name + "} is not topic, key or header.NAME");
      }
    }
    if (template.names().isEmpty()) {
      GraphSetter fixed = GraphSetter.named(graph);
      return record -> fixed;
    }
    return record -> GraphSetter.named(template.expand(name -> valueOf(record, name)));
  }

  private static @Nullable String valueOf(ConnectRecord<?> record, String name) {
    return switch (name) {
      case "topic" -> record.topic();
      case "key" -> RdfValues.keyOf(record);
      default -> HeaderText.exactly(record, name.substring(HEADER.length()));
    };
  }
}
