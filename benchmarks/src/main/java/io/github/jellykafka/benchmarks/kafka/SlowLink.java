package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.cli.embedded.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A proxy on loopback that passes so many bits a second each way, over all its connections. */
final class SlowLink implements AutoCloseable {
  private static final int CHUNK_BYTES = 16 << 10;

  /** How far a direction may catch up after a sleep that took too long. */
  private static final long SLACK_NANOS = 2_000_000;

  private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final double nanosPerByte;

  // When each direction has passed all that it was given.
  private final AtomicLong upFreeAt = new AtomicLong(System.nanoTime());
  private final AtomicLong downFreeAt = new AtomicLong(System.nanoTime());

  SlowLink(long bitsPerSecond) throws IOException {
    nanosPerByte = 8e9 / bitsPerSecond;
  }

  String address() {
    return Loopback.HOST + ":" + server.getLocalPort();
  }

  /** Starts passing connections on to this port of loopback. */
  void leadTo(int port) {
    threads.execute(
        () -> {
          while (!server.isClosed()) {
            connect(port);
          }
        });
  }

  private void connect(int port) {
    try {
      Socket client = server.accept();
      sockets.add(client);
      threads.execute(() -> serve(client, port));
    } catch (IOException e) {
      if (!server.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void serve(Socket client, int port) {
    try (client;
        Socket target = new Socket(server.getInetAddress(), port)) {
      threads.execute(() -> pump(target, client, downFreeAt));
      pump(client, target, upFreeAt);
    } catch (IOException refused) {
      // The client finds its connection closed, as it would without the link.
    }
  }

  private void pump(Socket from, Socket to, AtomicLong freeAt) {
    byte[] chunk = new byte[CHUNK_BYTES];
    try (to) {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(chunk)) >= 0; ) {
        long nanos = (long) (length * nanosPerByte);
        long due = freeAt.updateAndGet(at -> Math.max(at, System.nanoTime() - SLACK_NANOS) + nanos);
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        to.getOutputStream().write(chunk, 0, length);
      }
    } catch (IOException closed) {
      // Either end has gone, and closing the other passes that on.
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdown();
  }
}
