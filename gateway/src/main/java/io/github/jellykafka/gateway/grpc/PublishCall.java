package io.github.jellykafka.gateway.grpc;

import io.github.jellykafka.codec.BlankNodes;
import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.ingest.Allowance;
import io.github.jellykafka.gateway.ingest.Destination;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Publishing;
import io.github.jellykafka.gateway.ingest.Receipt;
import io.github.jellykafka.gateway.ingest.Statements;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.rdf.Compression;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.grpc.common.GrpcMessage;
import io.vertx.grpc.common.MessageSizeOverflowException;
import io.vertx.grpc.server.GrpcServerRequest;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code PublishRdf}. It takes one frame at a time, so a full inbox slows the client through
 * HTTP/2's flow control, and it answers when Kafka has them all.
 */
public final class PublishCall {
  /** Each may hold a frame of the largest size, and its stream's tables. */
  private static final int MAX_CALLS = 256;

  private final GrpcServerRequest<Buffer, Buffer> call;
  private final Publishing publishing;
  private final Runnable onEnd;
  private final FrameDecoder decoder = new FrameDecoder(BlankNodes.freshScope());

  /** Prefixes wait here for a frame with statements. */
  private final Map<String, String> prefixes = new LinkedHashMap<>();

  private @Nullable Refusal failure;
  private long frames;
  private int unsettled;
  private boolean hasStatements;
  private boolean allReceived;
  private boolean ended;

  private PublishCall(
      GrpcServerRequest<Buffer, Buffer> call, Publishing publishing, Runnable onEnd) {
    this.call = call;
    this.publishing = publishing;
    this.onEnd = onEnd;
  }

  public static Consumer<HttpServerRequest> server(Publishing publishing) {
    Allowance calls = new Allowance(MAX_CALLS, "publishers");
    return Calls.serve(
        publishing.vertx(),
        "PublishRdf",
        publishing.documents().maxBytes(),
        call -> {
          calls.take(1);
          new PublishCall(call, publishing, () -> calls.give(1)).start();
        });
  }

  private void start() {
    call.response().exceptionHandler(cause -> end());
    call.invalidMessageHandler(
        invalid ->
            stop(
                new Refusal(
                    invalid instanceof MessageSizeOverflowException
                        ? Reason.TOO_LARGE
                        : Reason.BAD_REQUEST,
                    "Frame %d is larger than input.max.bytes, or not a gRPC message"
                        .formatted(frames + 1))));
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
    call.pause();
    long number = ++frames;
    unsettled++;
    publishing
        .vertx()
        .executeBlocking(() -> decode(frame), false)
        .compose(this::publish)
        .onComplete(
            outcome -> {
              unsettled--;
              if (outcome.failed()) {
                Refusal refusal = Refusal.of(outcome.cause());
                stop(
                    new Refusal(refusal.reason(), "Frame " + number + ": " + refusal.getMessage()));
              }
              answerIfDone();
            });
  }

  private RdfBatch decode(GrpcMessage frame) {
    Compression compression =
        frame.isCompressed() ? Documents.compression(frame.encoding()) : Compression.NONE;
    try {
      RdfBatch batch =
          decoder.decode(publishing.documents().plain(frame.payload().getBytes(), compression));
      if (prefixes.size() < Limits.PREFIXES) {
        prefixes.putAll(batch.prefixes());
      }
      return batch;
    } catch (JellyException | IOException e) {
      throw new Refusal(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }

  /** Lets the next frame in once this one is queued, and completes once it is stored. */
  private Future<Receipt> publish(RdfBatch batch) {
    JellyOptions options = decoder.options();
    if (options == null) {
      call.resume();
      return Future.succeededFuture();
    }
    Destination destination =
        new Destination(
            publishing.topic(options.streamName()),
            call.headers().get("key"),
            Objects.toString(call.headers().get("source"), "grpc"),
            hasStatements);
    hasStatements |= batch.size() > 0;
    Statements statements =
        sink -> {
          if (batch.size() > 0) {
            prefixes.forEach(sink::prefix);
            prefixes.clear();
          }
          batch.quads().forEach(sink::statement);
        };
    return publishing
        .accept(destination, statements)
        .andThen(
            queued -> {
              if (queued.succeeded()) {
                call.resume();
              }
            })
        .compose(publishing::stored);
  }

  private void stop(Refusal refusal) {
    if (failure == null) {
      failure = refusal;
      // What still comes is dropped, and must not hold up the connection's other calls.
      call.resume();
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
    } else if (decoder.options() == null) {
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
      onEnd.run();
    }
    return first;
  }
}
