package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Reads one {@code RdfColumn} into its cells. */
final class ColumnDecoder {
  private static final String[] NO_LANGUAGES = {};
  private static final TextDirection[] NO_DIRECTIONS = {};

  private final WireInput in;
  private final TermFactory factory;
  private final TermDecoder terms;

  private final IntList layouts = new IntList();
  private final IntList nameIds = new IntList();
  private final IntList prefixIds = new IntList();
  private final IntList literalKinds = new IntList();
  private final IntList directionNumbers = new IntList();

  // Ranges of the input, two numbers each.
  private final IntList lexicalForms = new IntList();
  private final IntList languageTags = new IntList();
  private final IntList labels = new IntList();
  private final IntList tripleTerms = new IntList();

  private final IntList order = new IntList();
  private final IntList[] cells = {new IntList(), new IntList(), new IntList(), new IntList()};
  private final int[] nextOfKind = new int[TermKind.TRIPLE + 1];

  private int kindsFrom;
  private int kindsLength;

  ColumnDecoder(WireInput in, TermFactory factory, TermDecoder terms) {
    this.in = in;
    this.factory = factory;
    this.terms = terms;
  }

  /**
   * Reads the column. In the graph column, unbound cells get the default graph.
   *
   * @param spans the ranges of the column's occurrences, which protobuf merges
   */
  Column read(Position position, IntList spans, int rows, JellyOptions options) {
    clear();
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      index();
    }
    int values = nameIds.size() + (lexicalForms.size() + labels.size() + tripleTerms.size()) / 2;
    if (values > rows) {
      throw in.damaged("The " + position + " column has more values than the frame has rows");
    }
    boolean mixed = check(position, values);
    boolean graphs = position == Position.GRAPH;
    Node[] nodes = new Node[graphs ? values + 1 : values];
    buildIris(nodes);
    if (nameIds.size() < values) {
      buildOthers(nodes, options);
    }
    if (graphs) {
      for (int i = 0; i <= values; i++) {
        nodes[i] = i == values ? Quad.defaultGraphIRI : RdfBatch.normalised(nodes[i]);
      }
    }
    int[] indexes = cells[position.index].scratch(rows + 1);
    if (layouts.size() == 0 && values == rows) {
      order(mixed, values, indexes);
      return new Column(nodes, indexes);
    }
    int[] runs = order.scratch(values + 1);
    order(mixed, values, runs);
    if (Layouts.expand(layouts, runs, values, indexes, rows, in) && !graphs) {
      throw in.damaged("The " + position + " column leaves a statement without its term");
    }
    return new Column(nodes, indexes);
  }

  private void clear() {
    kindsLength = 0;
    layouts.clear();
    nameIds.clear();
    prefixIds.clear();
    literalKinds.clear();
    directionNumbers.clear();
    lexicalForms.clear();
    languageTags.clear();
    labels.clear();
    tripleTerms.clear();
  }

  private void index() {
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.COLUMN_LEX -> in.spans(tag, lexicalForms);
        case Tags.COLUMN_BLANK -> in.spans(tag, labels);
        case Tags.COLUMN_TRIPLE_TERM -> in.spans(tag, tripleTerms);
        case Tags.COLUMN_LANGUAGE -> languageTags.addSpan(in);
        case Tags.COLUMN_KINDS -> {
          kindsFrom = in.span();
          kindsLength = in.position() - kindsFrom;
        }
        default -> {
          IntList numbers = numbersOf(tag);
          if (numbers == null) {
            in.skip(tag);
          } else {
            in.numbers(tag, numbers);
          }
        }
      }
    }
  }

  /** The list that a tag, packed or not, adds to. */
  private @Nullable IntList numbersOf(int tag) {
    return switch (tag | Tags.LEN) {
      case Tags.COLUMN_LAYOUTS -> layouts;
      case Tags.COLUMN_NAME_IDS -> nameIds;
      case Tags.COLUMN_PREFIX_IDS -> prefixIds;
      case Tags.COLUMN_LITERAL_KINDS -> literalKinds;
      case Tags.COLUMN_DIRECTIONS -> directionNumbers;
      default -> null;
    };
  }

  /** Checks that the lists agree, and returns whether {@code kinds} must be followed. */
  private boolean check(Position position, int values) {
    requireNoneOneOrAll(prefixIds.size(), nameIds.size(), "prefix ids");
    requireNoneOneOrAll(literalKinds.size(), lexicalForms.size() / 2, "literal kinds");
    if (directionNumbers.size() != 0 && directionNumbers.size() != languageTags.size() / 2) {
      throw in.damaged("A column's directions do not match its language tags");
    }
    int present =
        (nameIds.size() > 0 ? 1 << TermKind.IRI : 0)
            | present(position, TermKind.LITERAL, lexicalForms)
            | present(position, TermKind.BLANK, labels)
            | present(position, TermKind.TRIPLE, tripleTerms);
    if (kindsLength == 0 && Integer.bitCount(present) <= 1) {
      return false;
    }
    if (kindsLength != (values + 3) / 4) {
      throw in.damaged("A column's kinds do not match the number of its values");
    }
    int last = in.buffer()[kindsFrom + kindsLength - 1] & 0xFF;
    if (values % 4 != 0 && last >>> (2 * (values % 4)) != 0) {
      throw in.damaged("A column's kinds have spare bits set");
    }
    return true;
  }

  private int present(Position position, int kind, IntList list) {
    if (list.size() == 0) {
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

  private void buildIris(Node[] nodes) {
    int count = nameIds.size();
    int[] names = nameIds.array();
    int[] prefixes = prefixIds.array();
    int stated = prefixIds.size();
    int name = 0;
    int prefix = 0;
    for (int i = 0; i < count; i++) {
      name = names[i] == 0 ? name + 1 : names[i];
      int given = i < stated ? prefixes[i] : 0;
      prefix = given == 0 ? prefix : given;
      nodes[i] = factory.iri(prefix, name);
    }
  }

  /** Builds the literals, blank nodes and triple terms, which follow the IRIs in that order. */
  private void buildOthers(Node[] nodes, JellyOptions options) {
    buildLiterals(nodes, nameIds.size(), options);
    int at = nameIds.size() + lexicalForms.size() / 2;
    for (int i = 0; i < labels.size(); i += 2) {
      nodes[at++] = factory.blank(labels.get(i), labels.get(i + 1));
    }
    terms.startSequence();
    for (int i = 0; i < tripleTerms.size(); i += 2) {
      in.seek(tripleTerms.get(i), tripleTerms.get(i + 1));
      nodes[at++] = terms.tripleTerm();
    }
  }

  /** Gives each run value its index among the nodes, and the unbound value the one after. */
  private void order(boolean mixed, int values, int[] indexes) {
    indexes[values] = values;
    if (!mixed) {
      for (int i = 0; i < values; i++) {
        indexes[i] = i;
      }
      return;
    }
    int literals = nameIds.size();
    int blanks = literals + lexicalForms.size() / 2;
    int triples = blanks + labels.size() / 2;
    int[] next = nextOfKind;
    next[TermKind.IRI] = 0;
    next[TermKind.LITERAL] = literals;
    next[TermKind.BLANK] = blanks;
    next[TermKind.TRIPLE] = triples;
    byte[] kinds = in.buffer();
    for (int i = 0; i < values; i++) {
      indexes[i] = next[(kinds[kindsFrom + (i >> 2)] >> (2 * (i & 3))) & 3]++;
    }
    if (next[TermKind.IRI] != literals
        || next[TermKind.LITERAL] != blanks
        || next[TermKind.BLANK] != triples) {
      throw in.damaged("A column's kinds ask a list for more values than it has");
    }
  }

  private void buildLiterals(Node[] target, int first, JellyOptions options) {
    int tags = languageTags.size() / 2;
    String[] languages = tags == 0 ? NO_LANGUAGES : new String[tags];
    @Nullable TextDirection[] directions = tags == 0 ? NO_DIRECTIONS : new TextDirection[tags];
    for (int i = 0; i < tags; i++) {
      languages[i] = factory.language(languageTags.get(2 * i), languageTags.get(2 * i + 1));
      if (directionNumbers.size() > 0) {
        directions[i] = factory.direction(directionNumbers.get(i), options);
      }
    }
    int kind = 0;
    for (int i = 0; i < lexicalForms.size() / 2; i++) {
      if (i < literalKinds.size()) {
        kind = literalKinds.get(i);
      }
      int from = lexicalForms.get(2 * i);
      int to = lexicalForms.get(2 * i + 1);
      int half = kind >>> 1;
      if (kind == 0) {
        target[first + i] = factory.string(from, to);
      } else if ((kind & 1) == 1) {
        target[first + i] = factory.typed(from, to, half + 1);
      } else if (half <= tags) {
        target[first + i] = factory.tagged(from, to, languages[half - 1], directions[half - 1]);
      } else {
        throw in.damaged("A literal asks for language tag %d of %d".formatted(half, tags));
      }
    }
  }
}
