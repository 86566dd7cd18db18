package io.github.jellykafka.gateway.web;

import io.github.jellykafka.gateway.ingest.Allowance;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Share;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.TimeUnit;

/** Receives a request's body, within the limits on its size, its time and all bodies together. */
final class Body {
  private static final long TIMEOUT_SECONDS = 120;

  private final Vertx vertx;
  private final HttpServerRequest request;
  private final Documents documents;
  private final Share upload;
  private final Promise<byte[]> whole = Promise.promise();
  private Buffer received = Buffer.buffer();

  Body(Vertx vertx, HttpServerRequest request, Documents documents, Allowance uploads) {
    this.vertx = vertx;
    this.request = request;
    this.documents = documents;
    this.upload = new Share(uploads);
  }

  /** Whatever the outcome, {@link #release} must follow. */
  Future<byte[]> read() {
    String declared = request.getHeader("Content-Length");
    if (declared != null && declared.matches("\\d{1,18}")) {
      documents.checkSize(Long.parseLong(declared));
    }
    if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
      request.response().writeContinue();
    }
    long timer =
        vertx.setTimer(
            TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS),
            id ->
                whole.tryFail(
                    new Refusal(
                        Reason.TIMEOUT,
                        "The body took more than " + TIMEOUT_SECONDS + " s to arrive")));
    request
        .handler(this::append)
        .exceptionHandler(
            failure -> whole.tryFail(new Refusal(Reason.BAD_REQUEST, "The body is cut short")))
        .endHandler(unused -> whole.tryComplete(received.getBytes()));
    return whole
        .future()
        .andThen(
            outcome -> {
              vertx.cancelTimer(timer);
              received = Buffer.buffer();
            });
  }

  /** The body is no longer in memory. */
  void release() {
    upload.close();
  }

  private void append(Buffer chunk) {
    if (whole.future().isComplete()) {
      return;
    }
    try {
      long bytes = (long) received.length() + chunk.length();
      documents.checkSize(bytes);
      upload.set(bytes);
      received.appendBuffer(chunk);
    } catch (Refusal refusal) {
      whole.tryFail(refusal);
    }
  }
}
