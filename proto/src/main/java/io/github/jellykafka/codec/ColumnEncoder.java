package io.github.jellykafka.codec;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Literal;
import org.apache.jena.graph.Node_Triple;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.sparql.core.Quad;

/** Writes one position of a range of statements as an {@code RdfColumn}. */
final class ColumnEncoder {
  // In place of an IRI's code, which is positive.
  private static final int NO_IRI = 0;
  private static final int UNBOUND = -1;

  private final TermEncoder terms;
  private final WireOutput out;
  private final IriIds iriIds;
  private final IntList codes = new IntList();
  private final Layouts.Writer layouts = new Layouts.Writer();
  private final WireOutput labels = new WireOutput();
  private final IntList literalKinds = new IntList();
  private final IntList directions = new IntList();
  private final Map<String, Integer> languageKinds = new HashMap<>();
  private final byte[] kinds = new byte[ColumnFrameEncoder.MOST_ITEMS / 4 + 1];

  // Of the values that are no IRIs: their number, a bit for each kind, and the bytes they marked.
  private int others;
  private int otherKinds;
  private int kindBytes;

  ColumnEncoder(WriterTables tables, TermEncoder terms, WireOutput out) {
    this.terms = terms;
    this.out = out;
    this.iriIds = new IriIds(tables, out);
  }

  /** Lexical forms and triple terms go straight to the output; the rest is gathered first. */
  void write(Position position, Quad[] quads, int from, int to, IriCoder coder) {
    int column = out.open(position.columnTag());
    if (others > 0) {
      clearOthers();
    }
    int iris = gather(position, quads, from, to, coder);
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
    if (literalKinds.size() > 0) {
      writeLiteralKinds();
    }
    out.close(column);
  }

  /** Takes the run values, and returns how many are IRIs. Equal IRIs have equal codes. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private int gather(Position position, Quad[] quads, int from, int to, IriCoder coder) {
    int[] found = codes.scratch(to - from);
    int iris = 0;
    int lastCode = NO_IRI;
    Node last = null;
    layouts.start(from);
    int start = from;
    int row = from;
    try {
      for (; row < to; row++) {
        Node node = position.of(quads[row]);
        if (node == last) {
          continue;
        }
        int code = NO_IRI;
        if (RdfBatch.isDefaultMarker(node) && position == Position.GRAPH) {
          code = UNBOUND;
        } else if (node instanceof Node_URI iri) {
          code = coder.code(iri.getURI());
          if (code == lastCode) {
            continue;
          }
          found[iris++] = code;
        } else if (last != null && same(node, last)) {
          continue;
        } else {
          addOther(position, node, iris);
        }
        if (row - start > 1 || lastCode == UNBOUND) {
          layouts.add(start, row, lastCode == UNBOUND);
        }
        start = row;
        // Triple terms make no runs: comparing them would recurse before their depth is checked.
        last = code == NO_IRI && node instanceof Node_Triple ? null : node;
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

  private static boolean same(Node a, Node b) {
    if (a.getClass() != b.getClass()) {
      return false;
    }
    return a instanceof Node_Literal ? a.hashCode() == b.hashCode() && a.equals(b) : a.equals(b);
  }

  private void clearOthers() {
    Arrays.fill(kinds, 0, kindBytes, (byte) 0);
    others = 0;
    otherKinds = 0;
    labels.clear();
    literalKinds.clear();
    if (directions.size() > 0) {
      directions.clear();
      languageKinds.clear();
    }
  }

  /** Adds a value that is no IRI, after this many that are. */
  private void addOther(Position position, Node node, int iris) {
    if (others == 0) {
      terms.startSequence();
    }
    int value = iris + others++;
    int kind = writeOther(position, node);
    otherKinds |= 1 << kind;
    kindBytes = (value >> 2) + 1;
    kinds[value >> 2] |= (byte) (kind << (2 * (value & 3)));
  }

  private int writeOther(Position position, Node node) {
    int kind = TermEncoder.kind(node);
    terms.requireAllowed(position, kind);
    if (kind == TermKind.LITERAL) {
      out.string(Tags.COLUMN_LEX, node.getLiteralLexicalForm());
      literalKinds.add(literalKind(node));
    } else if (kind == TermKind.BLANK) {
      terms.blank(labels, Tags.COLUMN_BLANK, node);
    } else {
      terms.triple(out, Tags.COLUMN_TRIPLE_TERM, node.getTriple(), 1);
    }
    return kind;
  }

  private int literalKind(Node literal) {
    String language = literal.getLiteralLanguage();
    if (language.isEmpty()) {
      return Math.max(0, 2 * terms.datatype(literal) - 1);
    }
    // No well-formed tag holds "--", so a key with a direction is never a plain tag.
    Object direction = literal.getLiteralBaseDirection();
    String key = direction == null ? language : language + "--" + direction;
    Integer kind = languageKinds.get(key);
    if (kind == null) {
      directions.add(terms.direction(literal));
      out.string(Tags.COLUMN_LANGUAGE, language);
      kind = 2 * directions.size();
      languageKinds.put(key, kind);
    }
    return kind;
  }

  private void writeLiteralKinds() {
    out.packed(Tags.COLUMN_LITERAL_KINDS, literalKinds.array(), needed(literalKinds));
    if (needed(directions) > 0) {
      out.packed(Tags.COLUMN_DIRECTIONS, directions.array(), directions.size());
    }
  }

  /** How many of the numbers must be written: none if all are 0, one if all are equal. */
  private static int needed(IntList numbers) {
    for (int i = 1; i < numbers.size(); i++) {
      if (numbers.get(i) != numbers.get(0)) {
        return numbers.size();
      }
    }
    return numbers.size() == 0 || numbers.get(0) == 0 ? 0 : 1;
  }
}
