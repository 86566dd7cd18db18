package io.github.jellykafka.gateway.server;

import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** A task's share of a port, which stays open until the last task closes its share. */
public final class Port implements AutoCloseable {
  /** Static, because tasks have no other way to find each other on a worker. Guarded by itself. */
  private static final List<Port> SHARES = new ArrayList<>();

  private final Listener listener;
  private @Nullable Service service;

  private Port(Listener listener) {
    this.listener = listener;
  }

  /** A share of this address. Nothing listens until some task {@linkplain #serve serves}. */
  public static Port share(Address address) {
    synchronized (SHARES) {
      Listener listener =
          SHARES.stream()
              .map(share -> share.listener)
              .filter(open -> open.address.socket().equals(address.socket()))
              .findFirst()
              .orElseGet(() -> new Listener(address));
      if (!listener.address.equals(address)) {
        throw new ConnectException(
            "Another connector uses "
                + listener.address
                + " with other TLS files or another gateway.max.connections");
      }
      Port share = new Port(listener);
      SHARES.add(share);
      return share;
    }
  }

  public Vertx vertx() {
    return listener.vertx;
  }

  public void serve(Service requests) {
    service = requests;
    listener.add(requests);
  }

  @Override
  public void close() {
    if (service != null) {
      listener.remove(service);
    }
    synchronized (SHARES) {
      if (SHARES.remove(this)
          && SHARES.stream().noneMatch(share -> share.listener.equals(listener))) {
        Loops.stop(listener.vertx);
      }
    }
  }
}
