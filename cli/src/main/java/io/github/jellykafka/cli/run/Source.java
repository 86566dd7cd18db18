package io.github.jellykafka.cli.run;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.jellykafka.cli.io.InputOptions;
import io.github.jellykafka.connect.file.RdfFileSourceConnector;
import io.github.jellykafka.connect.sparql.SparqlSourceConnector;
import io.github.jellykafka.rdf.RdfSyntax;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the statements come from, and how to tell from its offsets that all have been sent.
 *
 * @param finishedFlag the member of an offset that is true once its file or reply has been sent
 * @param parts how many offsets there will be, given the connector's final settings
 */
record Source(
    ConnectorSettings settings, String finishedFlag, ToIntFunction<Map<String, String>> parts) {

  /** The statements acknowledged so far, and the files or replies that are wholly sent. */
  record Sent(long statements, int finishedParts) {}

  static Source files(List<Path> paths, InputOptions input, @Nullable String targetGraph) {
    RdfSyntax syntax = input.syntax();
    String list =
        paths.stream()
            .map(path -> path.toAbsolutePath().toString().replace(",", "\\,"))
            .collect(Collectors.joining(","));
    return new Source(
        new ConnectorSettings(new RdfFileSourceConnector())
            .with("files", list)
            .with("files.settle.ms", "0")
            .with("format", syntax == null ? null : syntax.id())
            .with("base.iri", input.base())
            .with("graph", targetGraph),
        "done",
        settings -> RdfFileSourceConnector.matchingFiles(settings).size());
  }

  static Source endpoint(String url, @Nullable String graph, @Nullable String query) {
    return new Source(
        new ConnectorSettings(new SparqlSourceConnector())
            .with("sparql.query.url", url)
            .with("sparql.graph", graph)
            .with("sparql.query", query)
            .with("sparql.retry.timeout.ms", StoreTarget.RETRY_MS),
        "complete",
        settings -> 1);
  }

  Sent sent(List<JsonObject> offsets) {
    long statements = 0;
    int finished = 0;
    for (JsonObject entry : offsets) {
      if (entry.get("offset") instanceof JsonObject offset) {
        statements += offset.get("statements") instanceof JsonPrimitive n ? n.getAsLong() : 0;
        finished += new JsonPrimitive(true).equals(offset.get(finishedFlag)) ? 1 : 0;
      }
    }
    return new Sent(statements, finished);
  }
}
