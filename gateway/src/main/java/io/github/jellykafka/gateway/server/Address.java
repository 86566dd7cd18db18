package io.github.jellykafka.gateway.server;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a port listens. Connectors on one worker with equal addresses share the port.
 *
 * @param certificate the PEM file of the chain; null, as is the key's, without TLS
 */
public record Address(
    InetAddress host,
    int port,
    @Nullable String certificate,
    @Nullable String key,
    int maxConnections) {

  InetSocketAddress socket() {
    return new InetSocketAddress(host, port);
  }

  @Override
  public String toString() {
    return (certificate == null ? "http://" : "https://") + host.getHostAddress() + ":" + port;
  }
}
