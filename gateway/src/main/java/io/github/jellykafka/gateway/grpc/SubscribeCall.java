package io.github.jellykafka.gateway.grpc;

import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.format.Framing;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.PushOutlet;
import io.github.jellykafka.gateway.stream.Streams;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.streams.WriteStream;
import io.vertx.grpc.server.GrpcServerRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code SubscribeRdf}: one Jelly stream, from where the metadata {@code from} says. */
public final class SubscribeCall implements PushOutlet.Transport {
  private static final int REQUEST_BYTES = 4096;

  private final GrpcServerRequest<Buffer, Buffer> call;

  private SubscribeCall(GrpcServerRequest<Buffer, Buffer> call) {
    this.call = call;
  }

  public static Consumer<HttpServerRequest> server(Vertx vertx, Streams streams, Formats formats) {
    return Calls.serve(
        vertx,
        "SubscribeRdf",
        REQUEST_BYTES,
        call ->
            call.last()
                .onSuccess(
                    message ->
                        Calls.guarded(
                            call, () -> new SubscribeCall(call).start(message, streams, formats))));
  }

  private void start(@Nullable Buffer message, Streams streams, Formats formats) {
    SubscribeRequest request =
        SubscribeRequest.parse(message == null ? new byte[0] : message.getBytes());
    Feed feed = streams.feed(request.topic());
    Encoding encoding = new Encoding(formats.jelly(request.options()), Framing.FRAMES, false);
    streams.subscribe(feed, call.headers().get("from"), new PushOutlet(feed, encoding, this));
  }

  @Override
  public WriteStream<?> stream() {
    return call.response();
  }

  @Override
  public void onClose(Runnable task) {
    call.response().exceptionHandler(failure -> task.run());
    call.errorHandler(error -> task.run());
  }

  @Override
  public void write(Buffer frame, boolean first, boolean last) {
    call.response().write(frame);
  }

  @Override
  public boolean explains(Refusal refusal, boolean begun) {
    return false;
  }

  @Override
  public void end(Refusal refusal, boolean begun) {
    Calls.refuse(call, refusal);
  }

  /** A status would queue behind the frames that the client does not take. */
  @Override
  public void abort() {
    call.response().cancel();
  }
}
