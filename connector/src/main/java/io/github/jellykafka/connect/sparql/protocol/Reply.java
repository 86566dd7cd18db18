package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A reply whose body is still arriving. A body that stalls fails instead of blocking for ever. */
public final class Reply implements AutoCloseable {
  private static final int START_BYTES = 64 * 1024;

  private final HttpResponse<InputStream> response;
  private final Duration patience;
  private volatile @Nullable IOException fault;

  private Reply(HttpResponse<InputStream> response, Duration patience) {
    this.response = response;
    this.patience = patience;
  }

  static Reply to(HttpRequest request, HttpClient client, Duration patience) throws IOException {
    try {
      return new Reply(client.send(request, BodyHandlers.ofInputStream()), patience);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  public int status() {
    return response.statusCode();
  }

  public HttpHeaders headers() {
    return response.headers();
  }

  /** The Content-Type without parameters, or "". */
  public String mediaType() {
    String header = headers().firstValue("Content-Type").orElse("");
    return header.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }

  /** The body, or as much of it as a message can need. */
  public String start() throws IOException {
    return new String(body().readNBytes(START_BYTES), UTF_8);
  }

  /**
   * Reads a body of any length, and gives its start and its end. A store reports a commit or an
   * error last, after a line for each operation or a copy of the request.
   */
  public String ends() throws IOException {
    InputStream body = body();
    String start = new String(body.readNBytes(START_BYTES), UTF_8);
    byte[] before = {};
    byte[] last = {};
    for (byte[] next = body.readNBytes(START_BYTES); next.length > 0; ) {
      before = last;
      last = next;
      next = body.readNBytes(START_BYTES);
    }
    return start + new String(before, UTF_8) + new String(last, UTF_8);
  }

  /** The start of the body as one short line for a message. */
  public static String excerpt(String body) {
    return Failures.excerpt(body);
  }

  /** The body. Read it in blocks: only those reads are timed. */
  public InputStream body() {
    return new FilterInputStream(response.body()) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        CompletableFuture<Boolean> stalled = new CompletableFuture<>();
        var unused =
            stalled
                .completeOnTimeout(true, patience.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(Reply.this::abandonIf);
        try {
          return super.read(bytes, offset, length);
        } catch (IOException e) {
          if (fault == null) {
            fault = e;
          }
          throw e;
        } finally {
          stalled.complete(false);
        }
      }
    };
  }

  /** Throws the network fault, if any, that a parser has wrapped or taken for the end of input. */
  void checkIntact() throws IOException {
    IOException seen = fault;
    if (seen != null) {
      throw seen;
    }
  }

  private void abandonIf(boolean stalled) {
    if (stalled) {
      fault = new HttpTimeoutException("nothing arrived for " + patience.toMillis() + " ms");
      close();
    }
  }

  @Override
  public void close() {
    try {
      response.body().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
