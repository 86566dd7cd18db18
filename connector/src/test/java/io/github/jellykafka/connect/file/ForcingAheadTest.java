package io.github.jellykafka.connect.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.output.CountingOutputStream;
import org.junit.jupiter.api.Test;

class ForcingAheadTest {
  private static final byte[] STEP = new byte[ForcingAhead.STEP_BYTES];

  private final AtomicInteger forced = new AtomicInteger();

  @Test
  void aSmallFileIsLeftToTheCommit() throws IOException {
    try (OutputStream out =
        new ForcingAhead(OutputStream.nullOutputStream(), forced::incrementAndGet)) {
      out.write(STEP, 0, STEP.length - 1);
    }
    assertThat(forced).hasValue(0);
  }

  @Test
  void writingGoesOnWhileTheDiskIsBusy() throws IOException {
    Semaphore disk = new Semaphore(0);
    CountingOutputStream file = new CountingOutputStream(OutputStream.nullOutputStream());
    try (OutputStream out =
        new ForcingAhead(
            file,
            () -> {
              disk.acquireUninterruptibly();
              forced.incrementAndGet();
            })) {
      for (int step = 0; step < 3; step++) {
        out.write(STEP);
      }
      disk.release(3);
    }
    assertThat(file.getByteCount()).isEqualTo(3L * STEP.length);
    assertThat(forced).hasValue(1);
  }

  @Test
  void aFileThatTheDiskFailedOnIsNeverComplete() throws IOException {
    OutputStream out =
        new ForcingAhead(
            OutputStream.nullOutputStream(),
            () -> {
              throw new IOException("Input/output error");
            });
    out.write(STEP);

    assertThatThrownBy(out::close)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("Input/output error");
    assertThatThrownBy(() -> out.write(STEP)).isInstanceOf(IOException.class);
    assertThatThrownBy(out::close).hasMessageContaining("Input/output error");
  }
}
