package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.rows.TermEncoder;
import io.github.jellykafka.codec.internal.tables.TermCoder;
import io.github.jellykafka.codec.internal.tables.WriterTables;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.Arrays;

/** Writes one position of a range of statements as an {@code RdfColumn}. */
final class ColumnEncoder {
  // In place of an IRI's code, which is positive.
  private static final int NO_IRI = 0;
  private static final int UNBOUND = -1;

  /** No term has this id. */
  private static final int NO_TERM = Integer.MIN_VALUE;

  private final TermCoder coder;
  private final TermEncoder messages;
  private final WireOutput out;
  private final IriIds iriIds;
  private final LiteralKinds literalKinds;

  private final IntList codes = new IntList();
  private final Layouts.Writer layouts = new Layouts.Writer();
  private final WireOutput labels = new WireOutput();
  private final byte[] kinds = new byte[ColumnFrameEncoder.MOST_ITEMS / 4 + 1];

  // Of the values that are no IRIs: their number, a bit for each kind, and the bytes they marked.
  private int others;
  private int otherKinds;
  private int kindBytes;

  ColumnEncoder(WriterTables tables, TermCoder coder, TermEncoder messages, WireOutput out) {
    this.coder = coder;
    this.messages = messages;
    this.out = out;
    this.iriIds = new IriIds(tables, out);
    this.literalKinds = new LiteralKinds(messages, out);
  }

  /** Lexical forms and triple terms go straight to the output; the rest is gathered first. */
  void write(Position position, PackedStatements statements, int from, int to) {
    int column = out.open(position.columnTag());
    if (others > 0) {
      clearOthers();
    }
    int iris = gather(position, statements, from, to);
    if (others > 0) {
      out.raw(labels);
      if (iris > 0 || Integer.bitCount(otherKinds) > 1) {
        out.bytes(Tags.COLUMN_KINDS, kinds, 0, (iris + others + 3) >> 2);
      }
    }
    layouts.writeTo(out);
    if (iris > 0) {
      iriIds.write(codes.array(), iris);
    }
    if (others > 0) {
      literalKinds.write();
    }
    out.close(column);
  }

  /** Takes the run values, and returns how many are IRIs. Equal IRIs have equal codes. */
  private int gather(Position position, PackedStatements statements, int from, int to) {
    TermTable terms = statements.terms();
    int[] cells = statements.cells();
    int column = statements.start(position);
    int[] found = codes.scratch(to - from);
    int iris = 0;
    int lastCode = NO_IRI;
    int last = NO_TERM;
    layouts.start(from);
    int start = from;
    int row = from;
    try {
      for (; row < to; row++) {
        int id = cells[column + row];
        if (id == last) {
          continue;
        }
        int code = coder.knownCode(id);
        int kind = code != NO_IRI ? TermKind.IRI : terms.kind(id);
        if (kind == TermKind.IRI) {
          code = code != NO_IRI ? code : coder.newCode(id);
          if (code == lastCode) {
            continue;
          }
          found[iris++] = code;
        } else if (kind == TermKind.DEFAULT_GRAPH) {
          code = UNBOUND;
        } else if (lastCode == NO_IRI && last != NO_TERM && terms.same(id, last)) {
          continue;
        } else {
          addOther(position, terms, id, kind, iris);
        }
        if (row - start > 1 || lastCode == UNBOUND) {
          layouts.add(start, row, lastCode == UNBOUND);
        }
        start = row;
        // Triple terms make no runs. Standalone bytes must not change, so they never will.
        last = kind == TermKind.TRIPLE ? NO_TERM : id;
        lastCode = code;
      }
    } catch (JellyException e) {
      throw TermEncoder.refusal(row, position, e);
    }
    if (to - start > 1 || lastCode == UNBOUND) {
      layouts.add(start, to, lastCode == UNBOUND);
    }
    return iris;
  }

  private void clearOthers() {
    Arrays.fill(kinds, 0, kindBytes, (byte) 0);
    others = 0;
    otherKinds = 0;
    labels.clear();
    literalKinds.clear();
  }

  /** Adds a value that is no IRI, after this many that are. */
  private void addOther(Position position, TermTable terms, int id, int kind, int iris) {
    if (others == 0) {
      messages.startSequence();
    }
    int value = iris + others++;
    otherKinds |= 1 << kind;
    kindBytes = (value >> 2) + 1;
    kinds[value >> 2] |= (byte) (kind << (2 * (value & 3)));
    messages.requireAllowed(position, kind);
    if (kind == TermKind.LITERAL) {
      TermEncoder.text(out, Tags.COLUMN_LEX, terms, id);
      literalKinds.add(terms, terms.qualifier(id));
    } else if (kind == TermKind.BLANK) {
      messages.blank(labels, Tags.COLUMN_BLANK, id);
    } else {
      messages.triple(out, Tags.COLUMN_TRIPLE_TERM, id);
    }
  }
}
