package io.github.jellykafka.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.gateway.stream.PushOutlet;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.http.WebSocketFrame;
import io.vertx.core.streams.WriteStream;

/**
 * A WebSocket, with a message for each window.
 *
 * @param connection the one that was upgraded
 */
record SocketTransport(ServerWebSocket socket, HttpConnection connection, boolean text)
    implements PushOutlet.Transport {
  /** Close codes from here on belong to applications. Ours add the HTTP status. */
  private static final int PRIVATE_CODES = 4000;

  @Override
  public WriteStream<?> stream() {
    return socket;
  }

  @Override
  public void onClose(Runnable task) {
    socket.closeHandler(unused -> task.run()).exceptionHandler(failure -> abort());
  }

  @Override
  public void write(Buffer piece, boolean first, boolean last) {
    if (!first) {
      socket.writeFrame(WebSocketFrame.continuationFrame(piece, last));
    } else if (text) {
      socket.writeFrame(WebSocketFrame.textFrame(piece.toString(UTF_8), last));
    } else {
      socket.writeFrame(WebSocketFrame.binaryFrame(piece, last));
    }
  }

  @Override
  public boolean explains(Refusal refusal, boolean begun) {
    return true;
  }

  @Override
  public void end(Refusal refusal, boolean begun) {
    socket.close((short) (PRIVATE_CODES + refusal.reason().status()), refusal.reason().name());
  }

  @Override
  public void abort() {
    Replies.drop(connection);
  }
}
