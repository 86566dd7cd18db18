package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.rows.TermDecoder;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Numbers;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;

/**
 * Reads one position's {@code RdfColumn}. Its fields are noted first, since they may come in any
 * order. Then each list becomes terms, the kinds merge the lists, and the layouts spread the result
 * over the rows.
 */
final class ColumnDecoder {
  private static final String KINDS_DIFFER =
      "A column's kinds do not match the number of its values";

  private final Position position;
  private final WireInput in;
  private final TermResolver resolver;
  private final TermDecoder messages;
  private final StatementsBuilder statements;

  private final Numbers layouts;
  private final Numbers nameIds;
  private final Numbers prefixIds;
  private final ColumnLiterals literals;
  private final IntList nameScratch = new IntList();
  private final IntList prefixScratch = new IntList();
  private final IntList labels = new IntList();
  private final IntList tripleTerms = new IntList();

  /** The terms of all lists, one list after another in the order of their kinds. */
  private final IntList listed = new IntList();

  private final IntList runValues = new IntList();

  // For each kind, the next of its terms in `listed`, and where they end.
  private final int[] next = new int[TermKind.TRIPLE + 1];
  private final int[] ends = new int[TermKind.TRIPLE + 1];

  private boolean present;

  /** Whether it has any field that a column of IRIs lacks. */
  private boolean mixed;

  private int kindsFrom;
  private int kindsLength;

  ColumnDecoder(
      Position position,
      WireInput in,
      TermResolver resolver,
      TermDecoder messages,
      StatementsBuilder statements) {
    this.position = position;
    this.in = in;
    this.resolver = resolver;
    this.messages = messages;
    this.statements = statements;
    this.layouts = new Numbers(in);
    this.nameIds = new Numbers(in);
    this.prefixIds = new Numbers(in);
    this.literals = new ColumnLiterals(in, resolver);
  }

  void clear() {
    present = false;
    layouts.clear();
    nameIds.clear();
    prefixIds.clear();
    if (mixed) {
      mixed = false;
      kindsLength = 0;
      literals.clear();
      labels.clear();
      tripleTerms.clear();
    }
  }

  /** Notes the fields of the column that the input is at. Protobuf merges several of them. */
  void index() {
    present = true;
    int outer = in.enter();
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.COLUMN_NAME_IDS, Tags.COLUMN_NAME_IDS - Tags.LEN -> nameIds.add(tag);
        case Tags.COLUMN_PREFIX_IDS, Tags.COLUMN_PREFIX_IDS - Tags.LEN -> prefixIds.add(tag);
        case Tags.COLUMN_LAYOUTS, Tags.COLUMN_LAYOUTS - Tags.LEN -> layouts.add(tag);
        default -> indexOther(tag);
      }
    }
    in.leave(outer);
  }

  boolean present() {
    return present;
  }

  /** Fills this position of rows that the batch has just been given. */
  void read(int firstRow, int rows, JellyOptions options) {
    int[] cells = statements.cells(position);
    int from = statements.start(position) + firstRow;
    // Without layouts, the values are the cells, and go there at once.
    boolean direct = !layouts.more();
    int[] values = direct ? cells : runValues.scratch(rows);
    int at = direct ? from : 0;
    int count = mixed ? readMixed(values, at, rows, options) : readIris(values, at, rows);
    if (position == Position.GRAPH) {
      for (int i = at; i < at + count; i++) {
        values[i] = statements.terms().asGraph(values[i]);
      }
    }
    int filled = direct ? count : 0;
    if (!direct || filled < rows) {
      String fault =
          Layouts.spread(
              layouts, values, count - filled, cells, from + filled, from + rows, position);
      if (fault != null) {
        throw in.damaged(fault);
      }
    }
  }

  /** Reads the run values of a column that has more than IRIs, and returns their number. */
  private int readMixed(int[] values, int at, int rows, JellyOptions options) {
    int others = (literals.lexicalForms.size() + labels.size() + tripleTerms.size()) / 2;
    // Without kinds there is only one list, which needs no merging.
    int[] lists = kindsLength == 0 ? values : listed.scratch(rows);
    int start = kindsLength == 0 ? at : 0;
    int count = countMixed(readIris(lists, start, rows - others));
    readOthers(lists, start, options);
    if (kindsLength > 0) {
      merge(lists, count, values, at);
    }
    return count;
  }

  private void indexOther(int tag) {
    mixed = true;
    switch (tag) {
      case Tags.COLUMN_LEX -> in.strings(tag, literals.lexicalForms);
      case Tags.COLUMN_BLANK -> in.strings(tag, labels);
      case Tags.COLUMN_LANGUAGE -> in.strings(tag, literals.languageTags);
      case Tags.COLUMN_TRIPLE_TERM -> in.spans(tag, tripleTerms);
      case Tags.COLUMN_LITERAL_KINDS, Tags.COLUMN_LITERAL_KINDS - Tags.LEN ->
          literals.kinds.add(tag);
      case Tags.COLUMN_DIRECTIONS, Tags.COLUMN_DIRECTIONS - Tags.LEN ->
          literals.directions.add(tag);
      case Tags.COLUMN_KINDS -> {
        kindsFrom = in.span();
        kindsLength = in.position() - kindsFrom;
      }
      default -> in.skip(tag);
    }
  }

  /** Checks that the lists suit the position and the kinds, and returns the number of values. */
  private int countMixed(int iris) {
    int lists = place(TermKind.IRI, iris);
    lists += place(TermKind.LITERAL, literals.lexicalForms.size() / 2);
    lists += place(TermKind.BLANK, labels.size() / 2);
    lists += place(TermKind.TRIPLE, tripleTerms.size() / 2);
    int count = ends[TermKind.TRIPLE];
    if (kindsLength == 0 ? lists > 1 : kindsLength != (count + 3) / 4) {
      throw in.damaged(KINDS_DIFFER);
    }
    if (kindsLength > 0
        && count % 4 != 0
        && (in.buffer()[kindsFrom + kindsLength - 1] & 0xFF) >>> (2 * (count % 4)) != 0) {
      throw in.damaged("A column's kinds have spare bits set");
    }
    return count;
  }

  /** Gives a kind's list its place after the one before. Returns 1 if it has values, else 0. */
  private int place(int kind, int count) {
    if (count > 0 && !position.allows(kind)) {
      throw in.damaged("The " + position + " column holds " + TermKind.describe(kind));
    }
    next[kind] = kind == TermKind.IRI ? 0 : ends[kind - 1];
    ends[kind] = next[kind] + count;
    return Math.min(count, 1);
  }

  /** Returns how many there are. */
  private int readIris(int[] values, int at, int most) {
    int[] names = nameScratch.scratch(Math.min(most, nameIds.bytesLeft()));
    int count = nameIds.read(names, most);
    if (most < 0 || nameIds.more()) {
      throw in.damaged("The " + position + " column has more values than the frame has rows");
    }
    int[] prefixes = prefixScratch.scratch(count);
    int stated = 0;
    if (prefixIds.more()) {
      stated = prefixIds.read(prefixes, count);
      requireNoneOneOrAll(in, stated + prefixIds.skipAll(), count, "prefix ids");
    }
    resolver.iris(prefixes, stated, names, count, values, at);
    return count;
  }

  private void readOthers(int[] values, int start, JellyOptions options) {
    literals.read(values, start + next[TermKind.LITERAL], options);
    int at = start + next[TermKind.BLANK];
    for (int i = 0; i < labels.size(); i += 2) {
      values[at++] = resolver.blank(labels.get(i), labels.get(i + 1));
    }
    messages.startSequence();
    for (int i = 0; i < tripleTerms.size(); i += 2) {
      in.seek(tripleTerms.get(i), tripleTerms.get(i + 1));
      values[at++] = messages.tripleTerm();
    }
  }

  /** Puts the values in the order that the kinds give. */
  private void merge(int[] values, int count, int[] ordered, int at) {
    byte[] input = in.buffer();
    for (int i = 0; i < count; i++) {
      int kind = input[kindsFrom + (i >> 2)] >> (2 * (i & 3)) & 3;
      int taken = next[kind]++;
      if (taken == ends[kind]) {
        throw in.damaged("A column's kinds ask a list for more values than it has");
      }
      ordered[at + i] = values[taken];
    }
  }

  static void requireNoneOneOrAll(WireInput in, int count, int all, String what) {
    if (count > 1 && count != all) {
      throw in.damaged("A column has %d %s for %d values".formatted(count, what, all));
    }
  }
}
