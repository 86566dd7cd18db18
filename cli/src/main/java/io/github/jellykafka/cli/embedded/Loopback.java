package io.github.jellykafka.cli.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Addresses for servers that only this machine can reach. */
public final class Loopback {
  static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
  public static final String HOST = ADDRESS.getHostAddress();

  // Below the range from which systems pick ports for outgoing connections, so that no client
  // takes a port while its server is starting or restarting.
  private static final int FIRST_PORT = 15_000;
  private static final int LAST_PORT = 32_000;
  private static final int ATTEMPTS = 1_000;

  // Static because a port is promised to a server some seconds before that server binds it.
  private static final Set<Integer> PROMISED = ConcurrentHashMap.newKeySet();

  private Loopback() {}

  /** A port that nothing listens on, and that this JVM has not handed out before. */
  public static int freePort() {
    for (int i = 0; i < ATTEMPTS; i++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
      if (PROMISED.add(port) && isFree(port)) {
        return port;
      }
    }
    throw new IllegalStateException("Cannot find a free port on " + HOST);
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(ADDRESS, port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
