package io.github.jellykafka.gateway.web;

import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.gateway.stream.PushOutlet;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.streams.WriteStream;

/** Server-Sent Events, or a document, in a reply that goes on until it is cut off. */
record ChunkedTransport(HttpServerRequest request, Encoding encoding)
    implements PushOutlet.Transport {
  @Override
  public WriteStream<?> stream() {
    return request.response();
  }

  @Override
  public void onClose(Runnable task) {
    request.response().closeHandler(unused -> task.run()).exceptionHandler(failure -> task.run());
  }

  @Override
  public void begin() {
    Negotiation.describe(request.response(), encoding);
    request
        .response()
        .putHeader("Cache-Control", "no-store, no-transform")
        .putHeader("X-Accel-Buffering", "no")
        .setChunked(true);
  }

  @Override
  public void write(Buffer piece, boolean first, boolean last) {
    request.response().write(piece);
  }

  @Override
  public boolean explains(Refusal refusal, boolean begun) {
    return begun;
  }

  @Override
  public void end(Refusal refusal, boolean begun) {
    if (begun) {
      // A proper end would pass for the end of the data.
      request.response().write(Buffer.buffer()).onComplete(written -> abort());
    } else {
      Replies.refuse(request, refusal);
    }
  }

  @Override
  public void abort() {
    Replies.abort(request);
  }
}
