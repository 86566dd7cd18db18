package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.DeadLetters;
import io.github.jellykafka.connect.sparql.protocol.Retries;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.sink.Change.Piece;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;

/**
 * Gets the oldest changes of the backlog into the store, in order, and finds the bad ones among
 * them. A record is blamed only when it fails alone while the store takes a harmless write.
 */
final class Delivery {
  /** How often an error that may be the store's own must follow a good probe to count. */
  private static final int STRIKES = 3;

  private final Store store;
  private final Backlog backlog;
  private final DeadLetters deadLetters;
  private final SinkMetrics metrics;

  /**
   * Graphs whose first piece was set aside. The next piece replaces them, or versions would mix.
   */
  private final Set<String> unreplaced = new HashSet<>();

  Delivery(Store store, Backlog backlog, DeadLetters deadLetters, SinkMetrics metrics) {
    this.store = store;
    this.backlog = backlog;
    this.deadLetters = deadLetters;
    this.metrics = metrics;
  }

  void deliver(List<Change> batch, Retries retries) {
    int start = 0;
    for (int i = 0; i < batch.size(); i++) {
      DataException fault = batch.get(i).fault();
      if (fault != null) {
        write(batch.subList(start, i), retries, false);
        setAside(batch.get(i), fault);
        start = i + 1;
      }
    }
    write(batch.subList(start, batch.size()), retries, false);
  }

  /**
   * @param suspected whether these changes are half of a batch that kept failing on a sound store
   */
  private void write(List<Change> changes, Retries retries, boolean suspected) {
    List<Change> effective = withOwedDrops(changes);
    Retries.Series series = retries.new Series();
    // Failures in a row that each came straight after a good probe.
    int strikes = 0;
    boolean probed = false;
    while (true) {
      retries.checkCancelled();
      StoreException failure;
      try {
        store.write(effective);
        settle(changes);
        return;
      } catch (StoreException e) {
        failure = e;
      }
      Kind kind = failure.kind();
      if (kind == Kind.FATAL) {
        throw failure;
      }
      strikes = probed && kind != Kind.BUSY ? strikes + 1 : 0;
      boolean refused = !failure.isTransient();
      if (changes.size() > 1 && kind != Kind.BUSY && (refused || suspected || strikes >= STRIKES)) {
        metrics.splits.increment();
        int half = changes.size() / 2;
        write(changes.subList(0, half), retries, !refused);
        write(changes.subList(half, changes.size()), retries, !refused);
        return;
      }
      if ((refused && strikes > 0) || (kind == Kind.SUSPECT && strikes >= STRIKES)) {
        setAside(changes.get(0), failure);
        return;
      }
      if (!refused) {
        series.await(failure);
      }
      probed = kind != Kind.BUSY && probe(effective, refused, series);
    }
  }

  /** Whether the store is sound now. If it refuses even the probe, no record is to blame. */
  private boolean probe(List<Change> changes, boolean waitIfDown, Retries.Series series) {
    try {
      store.probe(changes);
      return true;
    } catch (StoreException e) {
      if (e.kind() == Kind.FATAL) {
        throw e;
      }
      if (!e.isTransient()) {
        throw new StoreException(
            Kind.FATAL, "The store refuses even an empty write. " + e.getMessage(), e);
      }
      if (waitIfDown || e.kind() == Kind.BUSY) {
        series.await(e);
      }
      return false;
    }
  }

  private List<Change> withOwedDrops(List<Change> changes) {
    List<Change> effective = new ArrayList<>();
    Set<String> begun = new HashSet<>();
    for (Change change : changes) {
      Piece piece = change.piece();
      if (piece != null && unreplaced.contains(piece.graph()) && begun.add(piece.graph())) {
        effective.add(change.afterDropping(piece.graph()));
      } else {
        effective.add(change);
      }
    }
    return effective;
  }

  private void settle(List<Change> changes) {
    for (Change change : changes) {
      if (change.piece() != null) {
        unreplaced.remove(change.piece().graph());
      }
      metrics.recordsWritten.increment();
      change.steps().forEach(step -> metrics.statements.add(step.statements()));
    }
    backlog.settle(changes.size());
  }

  private void setAside(Change change, ConnectException cause) {
    deadLetters.send(
        change.record(), change.place() + " cannot be written. " + cause.getMessage(), cause);
    Piece piece = change.piece();
    if (piece != null && piece.first()) {
      unreplaced.add(piece.graph());
    }
    metrics.recordsSetAside.increment();
    backlog.settle(1);
  }
}
