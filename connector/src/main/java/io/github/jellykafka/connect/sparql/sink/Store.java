package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The store as the sink sees it: picks the protocol, and keeps requests to a size that it takes.
 */
final class Store {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  private final Endpoint endpoint;
  private final URI url;
  private final Protocol usual;
  private final @Nullable Protocol update;
  private final String configuredGraph;
  private long maxBytes = Long.MAX_VALUE;
  private @Nullable String writableGraph;

  Store(SparqlSinkConfig config, Endpoint endpoint, SinkMetrics metrics) {
    Receipts receipts = new Receipts(endpoint, metrics, config.getBoolean(SparqlSinkConfig.GZIP));
    URI updateUrl = config.updateUrl();
    URI graphStoreUrl = config.graphStoreUrl();
    this.endpoint = endpoint;
    this.configuredGraph = config.graph();
    this.update =
        updateUrl == null
            ? null
            : new SparqlUpdate(updateUrl, endpoint, receipts, config.keepsBlankNodes());
    this.url = Objects.requireNonNull(graphStoreUrl == null ? updateUrl : graphStoreUrl);
    this.usual =
        graphStoreUrl == null
            ? Objects.requireNonNull(update)
            : new GraphStore(url, endpoint, receipts);
  }

  /**
   * Applies the steps in order. After a failure some of them may have been applied.
   *
   * @throws StoreException of kind TOO_LARGE only if a statement is too large even alone
   */
  void write(List<Step> steps) {
    Protocol protocol = protocolFor(steps);
    while (!steps.isEmpty()) {
      List<List<Step>> requests = Step.cut(steps, maxBytes, protocol.maxStatements());
      boolean atomic = requests.size() == 1 && endpoint.type(url) != StoreType.VIRTUOSO;
      boolean risky = !atomic && Step.any(steps, Action.DROP) && Step.any(steps, Action.INSERT);
      if ((!risky || rehearse(protocol, steps)) && send(protocol, requests)) {
        Step last = steps.get(steps.size() - 1);
        writableGraph = last.action() == Action.INSERT ? last.graph() : null;
        return;
      }
    }
  }

  /** Makes a write like these steps that changes nothing, and throws if even that fails. */
  void probe(List<Step> steps) {
    String graph = writableGraph;
    if (graph == null) {
      // Any other graph comes from the record, and its name may be just what the store refuses.
      boolean configured = steps.stream().anyMatch(step -> step.graph().equals(configuredGraph));
      graph = configured ? configuredGraph : Protocol.SCRATCH_GRAPH;
    }
    protocolFor(steps).probe(graph);
  }

  /**
   * Tries the new statements in the scratch graph. Where a drop commits on its own, statements that
   * are refused after it would otherwise cost the graph its old content.
   */
  private boolean rehearse(Protocol protocol, List<Step> steps) {
    List<Step> trial =
        steps.stream()
            .filter(step -> step.action() == Action.INSERT)
            .map(step -> step.in(Protocol.SCRATCH_GRAPH))
            .toList();
    try {
      return send(protocol, Step.cut(trial, maxBytes, protocol.maxStatements()));
    } finally {
      protocol.write(List.of(Step.drop(Protocol.SCRATCH_GRAPH)));
    }
  }

  /** False if a request was too large, which lowers the limit for good. */
  private boolean send(Protocol protocol, List<List<Step>> requests) {
    for (List<Step> request : requests) {
      try {
        protocol.write(request);
      } catch (StoreException e) {
        if (e.kind() != Kind.TOO_LARGE
            || (request.size() == 1 && request.get(0).statements() <= 1)) {
          throw e;
        }
        maxBytes = Step.bytesOf(request) / 2;
        LOG.info("{} Requests now hold at most {} bytes.", e.getMessage(), maxBytes);
        return false;
      }
    }
    return true;
  }

  private Protocol protocolFor(List<Step> steps) {
    if (!Step.any(steps, Action.DELETE)) {
      return usual;
    }
    if (update == null) {
      throw new StoreException(
          Kind.FATAL,
          "A patch deletes statements, which the Graph Store Protocol cannot do: set "
              + SparqlSinkConfig.UPDATE_URL);
    }
    return update;
  }
}
