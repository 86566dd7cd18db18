package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Rendering;
import io.github.jellykafka.gateway.format.Serialized;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Window;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.WriteStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An outlet that keeps its connection and sends window after window. It starts its reply only when
 * it has something good to send, so that a refusal can still be a plain status.
 */
public final class PushOutlet implements Outlet {

  /** What differs between transports, beyond writing. */
  public interface Transport extends Pipe.Wire {
    WriteStream<?> stream();

    /** Has the task run when the client leaves. */
    void onClose(Runnable task);

    /** Prepares the reply's headers. */
    default void begin() {}

    /** Whether a mark is to explain this end of the reply. */
    boolean explains(Refusal refusal, boolean begun);

    /** Ends the reply, after all else has been written. */
    void end(Refusal refusal, boolean begun);
  }

  private final Encoding encoding;
  private final Transport transport;
  private final Pipe pipe;
  private Runnable gone = () -> {};
  private boolean begun;

  /** Where the client is once it has all that was sent; null if that is within a window. */
  private @Nullable Position reached;

  public PushOutlet(Feed feed, Encoding encoding, Transport transport) {
    this.encoding = encoding;
    this.transport = transport;
    this.pipe =
        new Pipe(
            feed,
            transport.stream(),
            new Pipe.Wire() {
              @Override
              public void write(Buffer piece, boolean first, boolean last) {
                transport.write(piece, first, last);
              }

              @Override
              public void abort() {
                gone.run();
                transport.abort();
              }
            });
    transport.onClose(
        () -> {
          pipe.close();
          gone.run();
        });
  }

  @Override
  public void attach(Runnable task) {
    gone = task;
  }

  @Override
  public boolean isReady(Runnable task) {
    return pipe.isReady(task);
  }

  @Override
  public void dropIfStalled(Duration patience) {
    pipe.dropIfStalled(patience);
  }

  @Override
  public void take(Window window) {
    reached = null;
    // In this order, as a format that is not shared writes each frame for the state it is in.
    Rendering start = begun ? null : render(Mark.progress(window.start()));
    Rendering rendering = encoding.render(window);
    if (!rendering.pieces().isEmpty()) {
      if (start != null) {
        send(start);
      }
      send(rendering);
    }
    if (rendering.failure() != null) {
      throw rendering.failure();
    }
    reached = window.end();
  }

  @Override
  public void caughtUp(Position position) {
    reached = position;
    if (!begun) {
      // With this id, a client that is cut off before its first item still misses none.
      send(render(Mark.progress(position)));
    }
  }

  @Override
  public void fail(Refusal refusal) {
    if (transport.explains(refusal, begun)) {
      send(render(Mark.end(refusal, reached)));
    }
    pipe.finish(() -> transport.end(refusal, begun));
  }

  private Rendering render(Mark mark) {
    return encoding.render(Serialized.of(encoding.format(), mark), !begun);
  }

  private void send(Rendering rendering) {
    if (!begun) {
      begun = true;
      transport.begin();
    }
    pipe.send(rendering.pieces());
  }
}
