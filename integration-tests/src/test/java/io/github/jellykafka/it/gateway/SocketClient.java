package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.jellykafka.it.Cluster;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A WebSocket whose messages are taken one at a time. */
final class SocketClient implements WebSocket.Listener, AutoCloseable {
  private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
  private final CompletableFuture<Integer> closed = new CompletableFuture<>();
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private final WebSocket socket;

  SocketClient(Gateway gateway, String path) {
    socket =
        Gateway.HTTP
            .newWebSocketBuilder()
            .buildAsync(URI.create("ws://127.0.0.1:" + gateway.port + path), this)
            .join();
  }

  byte[] next() throws InterruptedException {
    return requireNonNull(
        messages.poll(Cluster.PATIENCE.toSeconds(), TimeUnit.SECONDS), "No message came");
  }

  int closeCode() {
    return closed.join();
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    return onBinary(from, UTF_8.encode(text.toString()), last);
  }

  @Override
  public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
    while (data.hasRemaining()) {
      partial.write(data.get());
    }
    if (last) {
      messages.add(partial.toByteArray());
      partial.reset();
    }
    from.request(1);
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    closed.complete(code);
    return null;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
