package io.github.jellykafka.gateway.web;

import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Rendering;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.Pipe;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;

/** Sends a document that is complete, at the pace of the client. */
record WholeReply(HttpServerRequest request) implements Pipe.Wire {
  void send(Feed feed, Encoding encoding, Rendering body) {
    HttpServerResponse response = request.response();
    Negotiation.describe(response, encoding);
    response.putHeader("Content-Length", Long.toString(body.bytes()));
    if (request.method().equals(HttpMethod.HEAD)) {
      response.end();
    } else if (body.pieces().size() == 1) {
      response.end(body.pieces().get(0));
    } else {
      Pipe pipe = new Pipe(feed, response, this);
      response.closeHandler(unused -> pipe.close());
      pipe.send(body.pieces());
      pipe.finish(response::end);
    }
  }

  @Override
  public void write(Buffer piece, boolean first, boolean last) {
    request.response().write(piece);
  }

  @Override
  public void abort() {
    Replies.abort(request);
  }
}
