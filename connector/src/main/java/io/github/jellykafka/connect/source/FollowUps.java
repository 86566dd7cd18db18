package io.github.jellykafka.connect.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * What a task must do at its next poll because the worker dropped a record. The worker ignores an
 * exception from its report of that, and takes new records only from a poll. Thread-safe.
 */
public final class FollowUps {
  private final Queue<Supplier<Optional<FollowedRecord>>> due = new ConcurrentLinkedQueue<>();
  private volatile @Nullable ConnectException failure;

  /** The records to send before any others. It throws if the task must stop. */
  public List<FollowedRecord> take() {
    ConnectException cause = failure;
    if (cause != null) {
      throw cause;
    }
    List<FollowedRecord> records = new ArrayList<>();
    while (!due.isEmpty()) {
      due.remove().get().ifPresent(records::add);
    }
    return records;
  }

  void send(Supplier<Optional<FollowedRecord>> ifStillNeeded) {
    due.add(ifStillNeeded);
  }

  void fail(ConnectException cause) {
    failure = cause;
  }
}
