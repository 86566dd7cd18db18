package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Runs the right parser over one document. */
final class DocumentParser {
  private DocumentParser() {}

  /** With {@code aside}, a parser that cannot share its work runs beside the consumer. */
  static void parse(InputStream in, Reading reading, boolean aside, Consumer<RdfBatch> consumer)
      throws IOException {
    if (reading.syntax() == RdfSyntax.JELLY) {
      jelly(in, reading, consumer);
    } else if (reading.isLineBased()) {
      LineChunks.parse(utf8(in), reading, consumer);
    } else if (aside && reading.syntax() != RdfSyntax.JSONLD) {
      parseAside(in, reading, consumer);
    } else if (reading.isTurtleOrTrig()) {
      OpenBatch batch = new OpenBatch(consumer, Limits.BATCH_BYTES);
      parse(new TextWindow(new WatchedStream(utf8(in), batch::flush)), batch, reading);
    } else {
      new JenaParser(reading, consumer).parse(in);
    }
  }

  /** Parses N-Triples, N-Quads, Turtle or TriG. What stands before an error is handed over. */
  static void parse(TextWindow text, OpenBatch batch, Reading reading) throws IOException {
    try {
      if (reading.isLineBased()) {
        new LineParser(text, batch, reading).parse();
      } else {
        new TurtleParser(text, batch, reading).parse();
      }
    } catch (IOException | RuntimeException e) {
      batch.flush();
      throw e;
    }
    batch.flush();
  }

  /** Whether {@link #readSmall} takes a document: one for our own parser, without a mark. */
  static boolean isSmallAndPlain(byte[] document, Reading reading) {
    return (reading.isLineBased() || reading.isTurtleOrTrig())
        && document.length < Limits.BATCH_BYTES
        && (document.length == 0 || document[0] >= 0);
  }

  /** Spares a single record the streams, their buffers, and the joining of batches. */
  static RdfBatch readSmall(byte[] document, Reading reading) throws IOException {
    List<RdfBatch> whole = new ArrayList<>(1);
    byte[] padded = Arrays.copyOf(document, document.length + TextWindow.SPARE_BYTES);
    OpenBatch batch = new OpenBatch(whole::add, OpenBatch.NEVER_FULL);
    parse(new TextWindow(padded, document.length), batch, reading);
    return RdfBatch.concat(whole);
  }

  /** The text after its byte order mark, if it has one. */
  static BOMInputStream unmarked(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  static Charset charsetOf(BOMInputStream text) throws IOException {
    return text.hasBOM() ? Charset.forName(text.getBOMCharsetName()) : UTF_8;
  }

  private static InputStream utf8(InputStream in) throws IOException {
    BOMInputStream text = unmarked(in);
    Charset charset = charsetOf(text);
    return charset.equals(UTF_8) ? text : Streams.asUtf8(text, charset);
  }

  private static void parseAside(InputStream in, Reading reading, Consumer<RdfBatch> consumer)
      throws IOException {
    Relay.Job<RdfBatch> job = (source, batches) -> parse(source, reading, false, batches);
    try (Relay<RdfBatch> relay = new Relay<>("parser", in, RdfBatch::byteSize, job)) {
      for (RdfBatch batch = relay.next(); batch != null; batch = relay.next()) {
        consumer.accept(batch);
      }
    }
  }

  private static void jelly(InputStream in, Reading reading, Consumer<RdfBatch> consumer)
      throws IOException {
    JellyReader reader = new JellyReader(in, reading.labels().prefix());
    try {
      for (RdfBatch frame = reader.next(); frame != null; frame = reader.next()) {
        consumer.accept(frame);
      }
    } catch (JellyException e) {
      throw new RdfException(RdfException.quote(e.getMessage()), e);
    }
  }
}
