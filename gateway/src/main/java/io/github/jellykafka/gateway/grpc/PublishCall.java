package io.github.jellykafka.gateway.grpc;

import io.github.jellykafka.gateway.ingest.Allowance;
import io.github.jellykafka.gateway.ingest.Publishing;
import io.github.jellykafka.gateway.ingest.Share;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.grpc.common.GrpcMessage;
import io.vertx.grpc.common.MessageSizeOverflowException;
import io.vertx.grpc.server.GrpcServerRequest;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code PublishRdf}. It takes one frame at a time, so a full inbox slows the client through
 * HTTP/2's flow control, and it answers when Kafka has them all.
 */
public final class PublishCall {
  private static final int MAX_CALLS = 256;

  /** gRPC's prefix of a message: a flag and a length. */
  private static final int PREFIX_BYTES = 5;

  /** The library tells of a frame only once it is whole, so its arrival is watched. */
  private static final long WATCH_MILLIS = 50;

  private final HttpServerRequest request;
  private final GrpcServerRequest<Buffer, Buffer> call;
  private final Publishing publishing;
  private final Runnable onEnd;
  private final PublishedFrames stream;
  private final Share unparsed;

  private @Nullable Refusal failure;
  private long failedFrame = Long.MAX_VALUE;
  private long watch;
  private long frames;
  private long parsedBytes;
  private int unsettled;
  private boolean allReceived;
  private boolean ended;

  private PublishCall(
      HttpServerRequest request,
      GrpcServerRequest<Buffer, Buffer> call,
      Publishing publishing,
      Runnable onEnd) {
    this.request = request;
    this.call = call;
    this.publishing = publishing;
    this.onEnd = onEnd;
    this.stream =
        new PublishedFrames(
            publishing,
            call.headers().get("key"),
            Objects.toString(call.headers().get("source"), "grpc"));
    this.unparsed = new Share(publishing.uploads());
  }

  public static Consumer<HttpServerRequest> server(Publishing publishing) {
    Allowance calls = new Allowance(MAX_CALLS, "publishers");
    // A server for each request, since a call does not show the request behind it.
    return request ->
        Calls.serve(
                publishing.vertx(),
                "PublishRdf",
                publishing.documents().maxBytes(),
                call -> {
                  calls.take(1);
                  new PublishCall(request, call, publishing, () -> calls.give(1)).start();
                })
            .accept(request);
  }

  private void start() {
    watch = publishing.vertx().setPeriodic(WATCH_MILLIS, id -> countUnparsed());
    call.response().exceptionHandler(cause -> end());
    call.invalidMessageHandler(
        invalid ->
            stop(
                frames + 1,
                new Refusal(
                    invalid instanceof MessageSizeOverflowException
                        ? Reason.TOO_LARGE
                        : Reason.BAD_REQUEST,
                    "It is larger than input.max.bytes, or not a gRPC message")));
    call.errorHandler(error -> end())
        .exceptionHandler(cause -> end())
        .messageHandler(this::receive)
        .endHandler(
            unused -> {
              allReceived = true;
              answerIfDone();
            });
  }

  private void receive(GrpcMessage frame) {
    if (failure != null || ended) {
      return;
    }
    // Paused alone, the call would go on to gather many more frames.
    if (!request.isEnded()) {
      request.pause();
    }
    call.pause();
    long number = ++frames;
    unsettled++;
    publishing
        .admit(memory -> stream.accept(frame, memory))
        .onSuccess(
            queued -> {
              parsedBytes += PREFIX_BYTES + frame.payload().length();
              countUnparsed();
              resume();
            })
        .compose(publishing::stored)
        .onComplete(
            outcome -> {
              unsettled--;
              if (outcome.failed()) {
                stop(number, Refusal.of(outcome.cause()));
              }
              answerIfDone();
            });
  }

  private void countUnparsed() {
    try {
      // One stream alone always fits, even with a frame of the largest size and the next begun.
      unparsed.set(Math.min(request.bytesRead() - parsedBytes, publishing.documents().maxBytes()));
    } catch (Refusal full) {
      stop(frames + 1, full);
    }
  }

  private void resume() {
    if (!request.isEnded()) {
      request.resume();
    }
    call.resume();
  }

  /** The earliest frame that fails is the one to name, even if it fails last. */
  private void stop(long frame, Refusal refusal) {
    if (frame < failedFrame) {
      failedFrame = frame;
      failure = new Refusal(refusal.reason(), "Frame " + frame + ": " + refusal.getMessage());
      // What still comes is dropped, and must not hold up the connection's other calls.
      resume();
    }
    answerIfDone();
  }

  /** A failure waits too, so that the frames before the one that it names are in Kafka. */
  private void answerIfDone() {
    if (unsettled > 0 || (failure == null && !allReceived) || !end()) {
      return;
    }
    if (failure != null) {
      Calls.refuse(call, failure);
    } else if (!stream.hasOptions()) {
      Calls.refuse(
          call, new Refusal(Reason.BAD_REQUEST, "A stream needs a frame with its options"));
    } else {
      call.response().end(Buffer.buffer());
    }
  }

  private boolean end() {
    boolean first = !ended;
    if (first) {
      ended = true;
      publishing.vertx().cancelTimer(watch);
      unparsed.close();
      stream.close();
      onEnd.run();
    }
    return first;
  }
}
