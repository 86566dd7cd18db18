package io.github.jellykafka.codec;

import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.sparql.core.Quad;

/** Writes one position of a range of statements as an {@code RdfColumn}. */
final class ColumnEncoder {
  private final WriterTables tables;
  private final TermEncoder terms;
  private final WireOutput out;

  private final WireOutput labels = new WireOutput();
  private final IntList layouts = new IntList();
  private final IntList nameIds = new IntList();
  private final IntList prefixIds = new IntList();
  private final IntList literalKinds = new IntList();
  private final IntList directions = new IntList();
  private final Map<String, Integer> languageKinds = new HashMap<>();
  private final byte[] kinds = new byte[ColumnFrameEncoder.MOST_ITEMS / 4 + 1];

  ColumnEncoder(WriterTables tables, TermEncoder terms, WireOutput out) {
    this.tables = tables;
    this.terms = terms;
    this.out = out;
  }

  /** Lexical forms and triple terms go straight to the output; the rest is gathered first. */
  void write(Position position, Quad[] quads, int from, int to, IriCoder coder) {
    int column = out.open(position.columnTag());
    clear();
    int[] codes = nameIds.reserve(to - from);
    int iris = 0;
    int values = 0;
    int kindsSeen = 0;
    int kindBits = 0;
    int singles = 0;
    int row = from;
    try {
      while (row < to) {
        Node node = position.of(quads[row]);
        int end = row + 1;
        while (end < to && same(node, position.of(quads[end]))) {
          end++;
        }
        if (position == Position.GRAPH && RdfBatch.isDefaultMarker(node)) {
          Layouts.unbound(layouts, singles, end - row);
          singles = 0;
          row = end;
          continue;
        }
        int kind = TermKind.IRI;
        if (node instanceof Node_URI iri) {
          codes[iris++] = coder.code(iri.getURI());
        } else {
          kind = writeOther(position, node);
        }
        kindsSeen |= 1 << kind;
        kindBits = ((values & 3) == 0 ? 0 : kindBits) | (kind << (2 * (values & 3)));
        kinds[values++ >> 2] = (byte) kindBits;
        if (end - row == 1) {
          singles++;
        } else {
          Layouts.repeat(layouts, singles, end - row);
          singles = 0;
        }
        row = end;
      }
    } catch (JellyException e) {
      throw TermEncoder.refusal(row, position, e);
    }
    out.raw(labels);
    if (Integer.bitCount(kindsSeen) > 1) {
      out.bytes(Tags.COLUMN_KINDS, kinds, 0, (values + 3) >> 2);
    }
    out.packed(Tags.COLUMN_LAYOUTS, layouts.array(), layouts.size());
    writeIriIds(codes, iris);
    writeLiteralKinds();
    out.close(column);
  }

  /** Triple terms make no runs: comparing them would recurse before their depth is checked. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean same(Node a, Node b) {
    if (a instanceof Node_URI first) {
      return a == b
          || (b instanceof Node_URI second
              && first.getURI().hashCode() == second.getURI().hashCode()
              && first.getURI().equals(second.getURI()));
    }
    if (a.getClass() != b.getClass() || a.isTripleTerm()) {
      return false;
    }
    return a.isLiteral() ? a.hashCode() == b.hashCode() && a.equals(b) : a.equals(b);
  }

  private void clear() {
    terms.startSequence();
    labels.clear();
    layouts.clear();
    literalKinds.clear();
    if (directions.size() > 0) {
      directions.clear();
      languageKinds.clear();
    }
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

  /** Turns codes into an IRI sequence, in place. */
  private void writeIriIds(int[] codes, int count) {
    int[] prefixes = prefixIds.reserve(count);
    int lastName = 0;
    int lastPrefix = 0;
    int laterPrefixes = 0;
    for (int i = 0; i < count; i++) {
      int name = WriterTables.nameOf(codes[i]);
      int prefix = WriterTables.prefixOf(codes[i]);
      if (prefix == 0 && lastPrefix != 0) {
        prefix = tables.emptyPrefix();
      }
      codes[i] = name == lastName + 1 ? 0 : name;
      prefixes[i] = prefix == lastPrefix ? 0 : prefix;
      laterPrefixes |= i == 0 ? 0 : prefixes[i];
      lastName = name;
      lastPrefix = prefix;
    }
    out.packed(Tags.COLUMN_NAME_IDS, codes, count);
    if (lastPrefix != 0) {
      out.packed(Tags.COLUMN_PREFIX_IDS, prefixes, laterPrefixes == 0 ? 1 : count);
    }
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
