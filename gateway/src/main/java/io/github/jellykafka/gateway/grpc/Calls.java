package io.github.jellykafka.gateway.grpc;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.grpc.common.GrpcMessageDecoder;
import io.vertx.grpc.common.GrpcMessageEncoder;
import io.vertx.grpc.common.GrpcStatus;
import io.vertx.grpc.common.ServiceMethod;
import io.vertx.grpc.common.ServiceName;
import io.vertx.grpc.server.GrpcProtocol;
import io.vertx.grpc.server.GrpcServer;
import io.vertx.grpc.server.GrpcServerOptions;
import io.vertx.grpc.server.GrpcServerRequest;
import java.util.function.Consumer;

/** What the two methods of the Jelly service have in common. Their messages stay bytes. */
final class Calls {
  private static final ServiceName SERVICE =
      ServiceName.create("eu.ostrzyciel.jelly.core.proto.v1", "RdfStreamService");

  private Calls() {}

  /** A server of one method. The handler may throw a {@link Refusal}. */
  static Consumer<HttpServerRequest> serve(
      Vertx vertx,
      String method,
      int maxBytes,
      Consumer<GrpcServerRequest<Buffer, Buffer>> handler) {
    GrpcServerOptions options =
        new GrpcServerOptions()
            .setMaxMessageSize(maxBytes)
            .removeEnabledProtocol(GrpcProtocol.TRANSCODING)
            .removeEnabledProtocol(GrpcProtocol.WEB)
            .removeEnabledProtocol(GrpcProtocol.WEB_TEXT);
    return GrpcServer.server(vertx, options)
            .callHandler(
                ServiceMethod.server(
                    SERVICE, method, GrpcMessageEncoder.IDENTITY, GrpcMessageDecoder.IDENTITY),
                call -> guarded(call, () -> handler.accept(call)))
        ::handle;
  }

  static void guarded(GrpcServerRequest<Buffer, Buffer> call, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      refuse(call, Refusal.of(e));
    }
  }

  static void refuse(GrpcServerRequest<Buffer, Buffer> call, Refusal refusal) {
    if (!call.response().isCancelled()) {
      call.response().status(status(refusal.reason())).statusMessage(refusal.getMessage()).end();
    }
  }

  private static GrpcStatus status(Reason reason) {
    return switch (reason) {
      case BAD_REQUEST, NOT_ACCEPTABLE, UNSUPPORTED_TYPE -> GrpcStatus.INVALID_ARGUMENT;
      case UNAUTHORIZED -> GrpcStatus.UNAUTHENTICATED;
      case FORBIDDEN -> GrpcStatus.PERMISSION_DENIED;
      case NOT_FOUND -> GrpcStatus.NOT_FOUND;
      case WRONG_METHOD -> GrpcStatus.UNIMPLEMENTED;
      case TIMEOUT -> GrpcStatus.DEADLINE_EXCEEDED;
      case GONE -> GrpcStatus.OUT_OF_RANGE;
      case TOO_LARGE -> GrpcStatus.RESOURCE_EXHAUSTED;
      case UNFIT, LOST -> GrpcStatus.FAILED_PRECONDITION;
      case INTERNAL -> GrpcStatus.INTERNAL;
      case UNAVAILABLE -> GrpcStatus.UNAVAILABLE;
    };
  }
}
