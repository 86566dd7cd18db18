package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The store as the sink sees it: picks the protocol, keeps requests to a size that it takes, and
 * sees to it that a record that it refuses leaves nothing behind.
 */
final class Store {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  /** Well below the lengths at which Virtuoso begins to refuse an IRI and a language tag. */
  private static final int SURE_IRI_LENGTH = 400;

  private static final int SURE_TAG_LENGTH = 35;

  private final StoreIdentity identity;
  private final Protocol usual;
  private final @Nullable Protocol update;
  private final StepWriter writer;
  private final String configuredGraph;
  private final boolean acceptsChangedValues;
  private final boolean keepsBlankNodes;
  private long maxBytes = Long.MAX_VALUE;
  private @Nullable String writableGraph;

  Store(SparqlSinkConfig config, Endpoint endpoint, SinkMetrics metrics) {
    URI updateUrl = config.updateUrl();
    URI graphStoreUrl = config.graphStoreUrl();
    this.identity =
        new StoreIdentity(
            config,
            endpoint,
            graphStoreUrl == null
                ? SparqlUpdate.nonsense(Objects.requireNonNull(updateUrl))
                : GraphStore.nonsense(graphStoreUrl));
    this.writer = new StepWriter(config);
    this.configuredGraph = config.graph();
    this.acceptsChangedValues = config.acceptsChangedValues();
    this.keepsBlankNodes = config.keepsBlankNodes();
    Receipts receipts = new Receipts(endpoint, identity, metrics, config);
    this.update =
        updateUrl == null ? null : new SparqlUpdate(updateUrl, identity, receipts, keepsBlankNodes);
    this.usual =
        graphStoreUrl == null
            ? Objects.requireNonNull(update)
            : new GraphStore(graphStoreUrl, endpoint, identity, receipts);
  }

  /**
   * Applies the changes in order. After a failure some of them may have been applied.
   *
   * @throws StoreException of kind TOO_LARGE only if a statement is too large even alone
   */
  void write(List<Change> changes) {
    if (changes.stream().anyMatch(change -> !change.steps().isEmpty())) {
      identity.establish();
      changes.forEach(this::check);
      apply(changes);
    }
  }

  /** Makes a write like these changes that changes nothing, and throws if even that fails. */
  void probe(List<Change> changes) {
    identity.establish();
    List<Step> steps = stepsOf(changes);
    String graph = writableGraph;
    if (graph == null) {
      // Any other graph comes from the record, and its name may be just what the store refuses.
      boolean configured = steps.stream().anyMatch(step -> step.graph().equals(configuredGraph));
      graph = configured ? configuredGraph : GraphKeys.SCRATCH;
    }
    protocolFor(steps).probe(graph);
  }

  /** Refuses, in the store's place, what it would take and get wrong. */
  private void check(Change change) {
    String defaultGraph = identity.type().defaultGraphName();
    if (change.steps().stream().anyMatch(step -> step.graph().equals(defaultGraph))) {
      throw new StoreException(
          Kind.REJECTED,
          "The graph " + defaultGraph + " is the store's own name for its default graph.");
    }
    if (identity.type() == StoreType.VIRTUOSO
        && change.anyStatement(it -> Literal.isNan(it.object()))) {
      throw new StoreException(
          Kind.REJECTED, "NaN breaks Virtuoso's index, after which other writes fail.");
    }
    String reason = acceptsChangedValues ? null : knownChange(change);
    if (reason != null) {
      throw new StoreException(
          Kind.REJECTED,
          "%s. To write it all the same, set %s=accept."
              .formatted(reason, SparqlSinkConfig.CHANGED_VALUES));
    }
  }

  private @Nullable String knownChange(Change change) {
    return KnownChanges.in(change, identity.type(), update != null);
  }

  /** Cuts between records, and within one only if it is too large alone. */
  private void apply(List<Change> changes) {
    List<Step> steps = stepsOf(changes);
    Protocol protocol = protocolFor(steps);
    while (!steps.isEmpty()) {
      List<List<Step>> requests = Step.cut(steps, maxBytes, protocol.maxStatements());
      boolean cut = requests.size() > 1;
      if (cut && changes.size() > 1) {
        apply(changes.subList(0, changes.size() / 2));
        apply(changes.subList(changes.size() / 2, changes.size()));
        return;
      }
      if (cut && keepsBlankNodes && changes.get(0).hasBlankNodes()) {
        throw new StoreException(
            Kind.REJECTED,
            "It is too large for one request, and the store would make new blank nodes in each. Set "
                + SparqlSinkConfig.BLANK_NODES
                + "=skolemize.");
      }
      boolean apart = protocol.writesGraphsApart(steps);
      List<Change> risky = changes.stream().filter(it -> mayBeHalfDone(it, cut, apart)).toList();
      if ((risky.isEmpty() || rehearse(protocol, stepsOf(risky))) && send(protocol, requests)) {
        Step last = steps.get(steps.size() - 1);
        writableGraph = last.action() == Action.INSERT ? last.graph() : null;
        return;
      }
    }
  }

  /**
   * Whether the store could refuse a part of this record after it has committed another.
   *
   * @param cut whether the record is cut into several requests
   * @param apart whether each of its graphs gets a request of its own
   */
  private boolean mayBeHalfDone(Change change, boolean cut, boolean apart) {
    List<Step> steps = change.steps();
    if (identity.type() != StoreType.VIRTUOSO) {
      return cut || (apart && steps.stream().map(Step::graph).distinct().count() > 1);
    }
    // Virtuoso commits as it goes. To rehearse every record would halve its speed.
    return (Step.any(steps, Action.DROP) && Step.any(steps, Action.INSERT))
        || change.anyStatement(Store::virtuosoMayRefuse)
        || (acceptsChangedValues && knownChange(change) != null);
  }

  private static boolean virtuosoMayRefuse(RdfCursor statement) {
    return isUnusual(statement.graph())
        || isUnusual(statement.subject())
        || isUnusual(statement.predicate())
        || isUnusual(statement.object());
  }

  private static boolean isUnusual(RdfTerm term) {
    if (term.kind() == RdfTerm.Kind.LITERAL) {
      return !term.direction().isEmpty()
          || term.language().length() > SURE_TAG_LENGTH
          || term.datatype().length() > SURE_IRI_LENGTH;
    }
    return term.kind() == RdfTerm.Kind.TRIPLE_TERM || term.text().length() > SURE_IRI_LENGTH;
  }

  /** Tries the statements, and the names of their graphs, in the scratch graph. */
  private boolean rehearse(Protocol protocol, List<Step> steps) {
    if (!protocol.hasNamedGraphs()) {
      return true;
    }
    List<Step> trial =
        Stream.concat(
                writer.steps(GraphNames.of(steps).packed(), row -> Action.INSERT).stream(),
                steps.stream().filter(step -> step.action() != Action.DROP))
            .map(step -> step.in(GraphKeys.SCRATCH))
            .toList();
    try {
      return send(protocol, Step.cut(trial, maxBytes, protocol.maxStatements()));
    } finally {
      protocol.write(List.of(Step.drop(GraphKeys.SCRATCH)));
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

  private static List<Step> stepsOf(List<Change> changes) {
    return changes.stream().flatMap(change -> change.steps().stream()).toList();
  }
}
