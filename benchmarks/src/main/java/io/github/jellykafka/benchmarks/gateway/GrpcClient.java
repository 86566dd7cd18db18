package io.github.jellykafka.benchmarks.gateway;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.server.Loops;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.parsetools.RecordParser;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One open PublishRdf call and one open SubscribeRdf call, straight on HTTP/2. */
final class GrpcClient implements AutoCloseable {
  /** A flag for compression, and the length. */
  private static final int PREFIX_BYTES = 5;

  private final Vertx vertx = Loops.start(1, 1);
  private final HttpClient http =
      vertx.createHttpClient(
          new HttpClientOptions()
              .setProtocolVersion(HttpVersion.HTTP_2)
              .setHttp2ClearTextUpgrade(false));
  private final FrameEncoder encoder = new FrameEncoder(JellyOptions.columns());
  private final FrameDecoder decoder = new FrameDecoder("");
  private final BlockingQueue<RdfBatch> received = new LinkedBlockingQueue<>();
  private final RecordParser messages = RecordParser.newFixed(PREFIX_BYTES);
  private final HttpClientRequest publishing;
  private boolean atPrefix = true;

  GrpcClient(GatewayServer server) {
    messages.handler(this::take);
    byte[] topic =
        UnknownFieldSet.newBuilder()
            .mergeLengthDelimitedField(1, ByteString.copyFromUtf8(server.topic()))
            .build()
            .toByteArray();
    Loops.await(
        call(server, "SubscribeRdf")
            .compose(
                request ->
                    request
                        .send(message(topic))
                        .map(
                            response -> response.handler(messages).exceptionHandler(closed -> {}))),
        "subscribe");
    publishing = call(server, "PublishRdf").await();
  }

  void publish(RdfBatch batch) {
    encoder.encode(batch).forEach(frame -> publishing.write(message(frame)));
  }

  /** The next frame that has statements. */
  RdfBatch receive() throws InterruptedException {
    return requireNonNull(received.poll(1, TimeUnit.MINUTES), "No message came");
  }

  @Override
  public void close() {
    Loops.stop(vertx);
  }

  private Future<HttpClientRequest> call(Server server, String method) {
    return http.request(
            HttpMethod.POST,
            server.port(),
            Loopback.HOST,
            "/eu.ostrzyciel.jelly.core.proto.v1.RdfStreamService/" + method)
        .map(
            request ->
                request
                    .putHeader("content-type", "application/grpc")
                    .putHeader("te", "trailers")
                    .setChunked(true)
                    .exceptionHandler(closed -> {}));
  }

  private void take(Buffer bytes) {
    messages.fixedSizeMode(atPrefix ? bytes.getInt(1) : PREFIX_BYTES);
    if (!atPrefix) {
      RdfBatch batch = decoder.decode(bytes.getBytes());
      if (batch.size() > 0) {
        received.add(batch);
      }
    }
    atPrefix = !atPrefix;
  }

  private static Buffer message(byte[] content) {
    return Buffer.buffer().appendByte((byte) 0).appendInt(content.length).appendBytes(content);
  }
}
