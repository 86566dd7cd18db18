package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import io.github.jellykafka.rdf.TextBuffer;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The text of a write request. Its triples are spelled while they are sent, a few at a time. */
final class Body {
  /** Either text as it is, or the lines of a step, each of which then ends in the text. */
  private record Part(@Nullable Step step, String text) {}

  private final List<Part> parts = new ArrayList<>();
  private long length;

  static Body of(String text) {
    return new Body().text(text);
  }

  Body text(String text) {
    parts.add(new Part(null, text));
    length += text.getBytes(UTF_8).length;
    return this;
  }

  /** Adds a step's lines as N-Triples. */
  Body triples(Step step) {
    return lines(step, Step.LINE_END);
  }

  /** Adds a step's lines as N-Quads. */
  Body quads(Step step) {
    return step.graph().equals(Step.DEFAULT_GRAPH)
        ? triples(step)
        : lines(step, " <" + step.graph() + ">" + Step.LINE_END);
  }

  /** In bytes. */
  long length() {
    return length;
  }

  /** The bytes from the start, with blank nodes spelled as when the steps were made. */
  InputStream open(UnaryOperator<String> blankNodes) {
    return new Reading(parts.iterator(), blankNodes);
  }

  private Body lines(Step step, String ending) {
    parts.add(new Part(step, ending));
    long longer = (long) ending.getBytes(UTF_8).length - Step.LINE_END.length();
    length += step.textBytes() + longer * step.statements();
    return this;
  }

  private static final class Reading extends InputStream {
    private final Iterator<Part> parts;
    private final TextBuffer text = new TextBuffer();
    private final TermText speller;

    /** Where in the text the bytes start that have not been read. */
    private int position;

    // The current part's text, and the rows that are left of it.
    private byte[] ending = {};
    private PackedStatements statements = PackedStatements.EMPTY;
    private int row;
    private int end;

    Reading(Iterator<Part> parts, UnaryOperator<String> blankNodes) {
      this.parts = parts;
      this.speller = new TermText(text, blankNodes);
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int from, int wanted) {
      int count = 0;
      while (count < wanted && (position < text.size() || spellMore(wanted - count))) {
        int copied = text.copyTo(position, target, from + count, wanted - count);
        position += copied;
        count += copied;
      }
      return count == 0 && wanted > 0 ? -1 : count;
    }

    /** Adds about so many bytes to the text, or fewer if a part ends. False after the last part. */
    private boolean spellMore(int wanted) {
      if (row == end) {
        return nextPart();
      }
      position = speller.goOnWith(statements.terms());
      while (row < end && text.size() - position < wanted) {
        speller.triple(statements, row++);
        text.append(ending);
      }
      return true;
    }

    private boolean nextPart() {
      if (!parts.hasNext()) {
        return false;
      }
      Part part = parts.next();
      ending = part.text.getBytes(UTF_8);
      if (part.step == null) {
        position = speller.goOnWith(statements.terms());
        text.append(ending);
      } else {
        statements = part.step.lines().statements();
        row = part.step.from();
        end = part.step.to();
      }
      return true;
    }
  }
}
