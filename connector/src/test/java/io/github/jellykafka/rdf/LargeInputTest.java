package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Documents that are large enough for other threads to decompress and parse them. */
@Timeout(60)
class LargeInputTest {
  private static final int STATEMENTS = 100_000;
  private static final byte[] DOCUMENT = document();

  private final Thread caller = Thread.currentThread();
  private int received;

  /** Takes the statements, which must come in order and on the calling thread. */
  private final Consumer<RdfBatch> counter =
      batch -> {
        assertThat(Thread.currentThread()).isSameAs(caller);
        if (batch.size() > 0) {
          assertThat(batch.packed().terms().text(batch.packed().subject(0)))
              .isEqualTo("a:" + received);
        }
        received += batch.size();
      };

  private static byte[] document() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < STATEMENTS; i++) {
      text.append("<a:").append(i).append("> <http://example.org/p> \"é\" .\r\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  private static byte[] file(String name, String ending) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = Compression.byFileName(name).compress(bytes)) {
      out.write(DOCUMENT);
      out.write(ending.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static void parse(String name, InputStream in, Consumer<RdfBatch> consumer)
      throws IOException {
    RdfInput.of(RdfSyntax.byFileName(name).orElseThrow()).parse(name, in, consumer);
  }

  @AfterEach
  void leavesNoThread() {
    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .doesNotContain("jelly-parser", "jelly-decompressor");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.nt", "a.ttl", "a.nt.gz", "a.ttl.gz"})
  void handsOverAllBeforeAnError(String name) throws IOException {
    InputStream in = new ByteArrayInputStream(file(name, "<a:s> <a:p> oops .\n"));
    assertThatThrownBy(() -> parse(name, in, counter))
        .hasMessageStartingWith(name + ": line 100001, column 13");
    assertThat(received).isEqualTo(STATEMENTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.nt", "a.ttl", "a.nt.gz", "a.ttl.gz"})
  void countsLinesHoweverTheBytesArrive(String name) throws IOException {
    InputStream in = Parsed.trickle(file(name, "?"), new Random(2), 3000);
    assertThatThrownBy(() -> parse(name, in, counter)).hasMessageContaining("line 100001,");
    assertThat(received).isEqualTo(STATEMENTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.nt", "a.ttl"})
  void handsOverWhatIsCompleteBeforeItWaits(String name) throws IOException {
    RuntimeException closed = new IllegalStateException("closed");
    InputStream live =
        new ByteArrayInputStream(file(name, "<a:s> <a:p> \"unfinished")) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            assertThat(Thread.currentThread()).isSameAs(caller);
            if (available() == 0) {
              assertThat(received).isEqualTo(STATEMENTS);
              throw closed;
            }
            return super.read(target, offset, length);
          }
        };
    assertThatThrownBy(() -> parse(name, live, counter)).isSameAs(closed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.nt.gz", "a.ttl.gz"})
  void refusesAFileThatIsCutShort(String name) throws IOException {
    byte[] whole = file(name, "");
    InputStream in = new ByteArrayInputStream(Arrays.copyOf(whole, whole.length - 1000));
    assertThatThrownBy(() -> parse(name, in, counter))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("cut short");
    assertThat(received).isBetween(STATEMENTS * 9 / 10, STATEMENTS - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.nt", "a.ttl", "a.nt.gz", "a.ttl.gz"})
  void stopsWhenTheConsumerFailsOrIsInterrupted(String name) throws IOException {
    byte[] file = file(name, "");
    RuntimeException full = new RdfException("full");
    Runnable fail =
        () -> {
          throw full;
        };
    assertThatThrownBy(() -> parse(name, new ByteArrayInputStream(file), midway(fail)))
        .isSameAs(full);
    received = 0;
    assertThatThrownBy(() -> parse(name, new ByteArrayInputStream(file), midway(caller::interrupt)))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private Consumer<RdfBatch> midway(Runnable action) {
    return counter.andThen(
        batch -> {
          if (received > STATEMENTS * 6 / 10) {
            action.run();
          }
        });
  }
}
