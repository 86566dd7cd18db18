package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Reads one position's {@code RdfColumn}, run by run. Its lists are compared with each other in
 * {@link #finish}, so no term may be handed on before that.
 */
final class ColumnDecoder {
  private static final String KINDS_DIFFER =
      "A column's kinds do not match the number of its values";

  private final Position position;
  private final WireInput in;
  private final TermFactory factory;
  private final TermDecoder terms;

  private final Layouts.Reader layouts;
  private final Numbers nameIds;
  private final Numbers prefixIds;
  private final ColumnLiterals literals;
  private final Spans labels = new Spans();
  private final Spans tripleTerms = new Spans();

  private boolean present;

  /** Whether it has any field that a column of IRIs lacks. */
  private boolean mixed;

  private int kindsFrom;
  private int kindsLength;

  /** The kind of every value, if there are no {@code kinds}. */
  private int onlyKind;

  private int rows;
  private int end;
  private int taken;
  private int name;
  private int prefix;

  ColumnDecoder(Position position, WireInput in, TermFactory factory, TermDecoder terms) {
    this.position = position;
    this.in = in;
    this.factory = factory;
    this.terms = terms;
    this.layouts = new Layouts.Reader(in);
    this.nameIds = new Numbers(in);
    this.prefixIds = new Numbers(in);
    this.literals = new ColumnLiterals(in, factory);
  }

  void clear() {
    present = false;
    layouts.tokens.clear();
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
      switch (tag | Tags.LEN) {
        case Tags.COLUMN_NAME_IDS -> nameIds.add(tag);
        case Tags.COLUMN_PREFIX_IDS -> prefixIds.add(tag);
        case Tags.COLUMN_LAYOUTS -> layouts.tokens.add(tag);
        default -> indexOther(tag);
      }
    }
    in.leave(outer);
  }

  boolean present() {
    return present;
  }

  /** Prepares for the first run of a frame with so many rows. */
  void start(int rowCount, JellyOptions options) {
    rows = rowCount;
    end = 0;
    taken = 0;
    name = 0;
    prefix = 0;
    onlyKind = TermKind.IRI;
    layouts.load();
    if (mixed) {
      literals.start(options);
      int kinds = presentKinds();
      if (kindsLength == 0 && Integer.bitCount(kinds) > 1) {
        throw in.damaged(KINDS_DIFFER);
      }
      onlyKind = Integer.numberOfTrailingZeros(kinds | 1 << TermKind.TRIPLE);
    }
  }

  /** The row after the last run that was read. */
  int end() {
    return end;
  }

  /** The term of the next run. Unbound cells, which only graphs may be, get the default graph. */
  Node next() {
    int cells = layouts.next();
    Node node = cells < 0 ? null : value();
    if (node == null) {
      return unbound(cells);
    }
    taken++;
    end += cells;
    return node;
  }

  /** Checks, after the last row, that the lists agree and that nothing is left of them. */
  void finish() {
    int values = checkLists();
    if (values > rows) {
      throw in.damaged("The " + position + " column has more values than the frame has rows");
    }
    if (values > taken || end > rows || layouts.exceptionsLeft()) {
      throw in.damaged("The " + position + " column has more cells than the frame has rows");
    }
  }

  private void indexOther(int tag) {
    mixed = true;
    switch (tag) {
      case Tags.COLUMN_LEX -> literals.lexicalForms.add(tag, in);
      case Tags.COLUMN_BLANK -> labels.add(tag, in);
      case Tags.COLUMN_TRIPLE_TERM -> tripleTerms.add(tag, in);
      case Tags.COLUMN_LANGUAGE -> literals.languageTags.add(tag, in);
      case Tags.COLUMN_LITERAL_KINDS, Tags.COLUMN_LITERAL_KINDS - Tags.LEN ->
          literals.kinds.add(tag);
      case Tags.COLUMN_DIRECTIONS, Tags.COLUMN_DIRECTIONS - Tags.LEN ->
          literals.directionNumbers.add(tag);
      case Tags.COLUMN_KINDS -> {
        kindsFrom = in.span();
        kindsLength = in.position() - kindsFrom;
      }
      default -> in.skip(tag);
    }
  }

  /** The next run value, or null if the list of its kind has no more. */
  private @Nullable Node value() {
    int kind = onlyKind;
    if (taken >> 2 < kindsLength) {
      kind = in.buffer()[kindsFrom + (taken >> 2)] >> (2 * (taken & 3)) & 3;
    }
    if (kind == TermKind.IRI) {
      return iri();
    }
    if (kind == TermKind.LITERAL) {
      return literals.next();
    }
    if (kind == TermKind.BLANK) {
      return labels.advance() ? factory.blank(labels.from(), labels.to()) : null;
    }
    if (!tripleTerms.advance()) {
      return null;
    }
    in.seek(tripleTerms.from(), tripleTerms.to());
    return terms.tripleTerm();
  }

  private @Nullable Node iri() {
    if (!nameIds.more()) {
      return null;
    }
    int id = nameIds.next();
    name = id == 0 ? name + 1 : id;
    if (prefixIds.more()) {
      id = prefixIds.next();
      prefix = id == 0 ? prefix : id;
    }
    return factory.iri(prefix, name);
  }

  /** A run that the layouts leave unbound, or the rest of a column whose values have run out. */
  private Node unbound(int cells) {
    if (cells > 0 && checkLists() > taken) {
      throw in.damaged("A column's kinds ask a list for more values than it has");
    }
    if (cells > 1 || (cells == 1 && layouts.exceptionsLeft())) {
      throw in.damaged("A column's layouts need more values than it has");
    }
    if (position != Position.GRAPH) {
      throw in.damaged("The " + position + " column leaves a statement without its term");
    }
    end = cells < 0 ? end - cells : rows;
    return Quad.defaultGraphIRI;
  }

  /** Checks that the lists agree, and returns the number of run values. */
  private int checkLists() {
    int values = nameIds.count();
    requireNoneOneOrAll(prefixIds.count(), values, "prefix ids");
    if (!mixed) {
      return values;
    }
    requireNoneOneOrAll(literals.kinds.count(), literals.lexicalForms.count(), "literal kinds");
    values += literals.lexicalForms.count() + labels.count() + tripleTerms.count();
    if (kindsLength == 0) {
      return values;
    }
    if (kindsLength != (values + 3) / 4) {
      throw in.damaged(KINDS_DIFFER);
    }
    int last = in.buffer()[kindsFrom + kindsLength - 1] & 0xFF;
    if (values % 4 != 0 && last >>> (2 * (values % 4)) != 0) {
      throw in.damaged("A column's kinds have spare bits set");
    }
    return values;
  }

  /** A bit for each kind that has values. */
  private int presentKinds() {
    return (nameIds.more() ? 1 << TermKind.IRI : 0)
        | present(TermKind.LITERAL, literals.lexicalForms)
        | present(TermKind.BLANK, labels)
        | present(TermKind.TRIPLE, tripleTerms);
  }

  private int present(int kind, Spans list) {
    if (list.count() == 0) {
      return 0;
    }
    if (!position.allows(kind)) {
      throw in.damaged("The " + position + " column holds " + TermKind.describe(kind));
    }
    return 1 << kind;
  }

  private void requireNoneOneOrAll(int count, int all, String what) {
    if (count > 1 && count != all) {
      throw in.damaged("A column has %d %s for %d values".formatted(count, what, all));
    }
  }
}
