package io.github.jellykafka.gateway.server;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.connect.errors.ConnectException;

/** Starts and stops Vert.x for a task, whose own thread may block. */
public final class Loops {
  private static final long TIMEOUT_SECONDS = 30;

  private Loops() {}

  /**
   * A new instance, whose threads do not keep the JVM alive.
   *
   * @param workers how many threads parse what clients publish
   */
  public static Vertx start(int eventLoops, int workers) {
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(eventLoops)
            .setWorkerPoolSize(workers)
            // They wait for as long as Kafka has no room.
            .setMaxWorkerExecuteTime(Long.MAX_VALUE)
            .setUseDaemonThread(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false)));
  }

  /**
   * Blocks until the future succeeds.
   *
   * @param what for the message of a failure
   */
  public static void await(Future<?> future, String what) {
    try {
      future
          .timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new ConnectException("Cannot " + what + ": " + cause.getMessage(), cause);
    }
  }

  /** Closes all connections. When it returns, the ports are free. */
  public static void stop(Vertx vertx) {
    try {
      vertx.close().await(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw new ConnectException("The network threads did not stop", e);
    }
  }
}
