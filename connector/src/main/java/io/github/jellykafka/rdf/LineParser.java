package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.jena.riot.RiotParseException;
import org.apache.jena.riot.lang.LangNQuads;
import org.apache.jena.riot.lang.LangNTriples;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.sparql.core.Quad;

/** Parses N-Triples and N-Quads in UTF-8: plain lines from their bytes, the others with Jena. */
final class LineParser {
  private static final int USUAL_BYTES = 1 << 17;

  /** Room for a final line break, and for reading a whole word from it. */
  private static final int SPARE_BYTES = 16;

  private final TermProfile profile;
  private final boolean quads;
  private final StreamRDF sink;
  private final PlainStatements plain;
  private byte[] buffer = new byte[2048 + SPARE_BYTES];
  private long line = 1;
  private boolean afterReturn;

  LineParser(TermProfile profile, boolean quads, StreamRDF sink) {
    this.profile = profile;
    this.quads = quads;
    this.sink = sink;
    this.plain = new PlainStatements(profile, quads);
  }

  static boolean isBreak(byte b) {
    return b == '\n' || b == '\r';
  }

  static void parseTokens(Tokenizer tokens, TermProfile profile, boolean quads, StreamRDF sink) {
    (quads ? new LangNQuads(tokens, profile, sink) : new LangNTriples(tokens, profile, sink))
        .parse();
  }

  void parse(InputStream in) throws IOException {
    int filled = 0;
    while (true) {
      int capacity = buffer.length - SPARE_BYTES;
      int read = in.read(buffer, filled, capacity - filled);
      if (read < 0) {
        buffer[filled] = '\n';
        lines(filled + 1);
        return;
      }
      int whole = filled + read;
      while (whole > filled && !isBreak(buffer[whole - 1])) {
        whole--;
      }
      boolean full = filled + read == capacity;
      if (whole > filled) {
        lines(whole);
        filled += read - whole;
        System.arraycopy(buffer, whole, buffer, 0, filled);
      } else {
        filled += read;
      }
      if (filled >= Limits.TERM_LENGTH) {
        throw Limits.tooLong(line, 1);
      }
      if (full && (filled == capacity || capacity < USUAL_BYTES)) {
        buffer = Arrays.copyOf(buffer, 2 * capacity + SPARE_BYTES);
      }
    }
  }

  private void lines(int end) {
    int position = 0;
    while (position < end) {
      byte first = buffer[position];
      if (isBreak(first)) {
        if (first == '\r' || !afterReturn) {
          line++;
        }
        afterReturn = first == '\r';
        position++;
        continue;
      }
      afterReturn = false;
      Quad quad = plain.read(buffer, position, end);
      if (quad == null) {
        position = unusualLine(position);
      } else {
        position = plain.lineEnd();
        sink.quad(quad);
      }
    }
  }

  private int unusualLine(int from) {
    int to = from;
    while (!isBreak(buffer[to])) {
      to++;
    }
    // Nothing is passed on until the whole line is known to be good.
    List<Quad> found = new ArrayList<>(1);
    try {
      parseTokens(BoundedTokenizer.of(text(from, to)), profile, quads, new SinkAdapter(found::add));
    } catch (RdfException e) {
      throw e.onLine(line);
    } catch (RiotParseException e) {
      throw RdfException.at(line, e.getCol(), e.getOriginalMessage());
    }
    found.forEach(sink::quad);
    return to;
  }

  private String text(int from, int to) {
    CharBuffer chars = CharBuffer.allocate(to - from);
    if (UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(buffer, from, to - from), chars, true)
        .isError()) {
      throw StrictReader.badBytes(line, chars.position() + 1L, UTF_8);
    }
    // Files that were joined end to end keep their byte order marks.
    return chars.flip().position(chars.get(0) == '\uFEFF' ? 1 : 0).toString();
  }
}
