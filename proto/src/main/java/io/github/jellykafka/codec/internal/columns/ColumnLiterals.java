package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Numbers;
import io.github.jellykafka.codec.internal.wire.WireInput;

/** Makes the literals of one {@code RdfColumn}. */
final class ColumnLiterals {
  // Ranges of the input.
  final IntList lexicalForms = new IntList();
  final IntList languageTags = new IntList();

  final Numbers kinds;
  final Numbers directions;

  private final WireInput in;
  private final TermResolver resolver;
  private final IntList languages = new IntList();

  ColumnLiterals(WireInput in, TermResolver resolver) {
    this.in = in;
    this.kinds = new Numbers(in);
    this.directions = new Numbers(in);
    this.resolver = resolver;
  }

  void clear() {
    lexicalForms.clear();
    languageTags.clear();
    kinds.clear();
    directions.clear();
  }

  /** Puts their ids into an array, from this index on. */
  void read(int[] values, int at, JellyOptions options) {
    int count = lexicalForms.size() / 2;
    readLanguages(options);
    int[] ranges = lexicalForms.array();
    int kindCount = 0;
    int qualifier = TermTable.NONE;
    for (int i = 0; i < count; i++) {
      if (kinds.more()) {
        qualifier = qualifier(kinds.next());
        kindCount++;
      }
      values[at + i] = resolver.literal(qualifier, ranges[2 * i], ranges[2 * i + 1]);
    }
    ColumnDecoder.requireNoneOneOrAll(in, kindCount + kinds.skipAll(), count, "literal kinds");
  }

  private void readLanguages(JellyOptions options) {
    languages.clear();
    int directionCount = 0;
    for (int i = 0; i < languageTags.size(); i += 2) {
      int direction = LanguageTags.NO_DIRECTION;
      if (directions.more()) {
        direction = directions.next();
        directionCount++;
      }
      languages.add(
          resolver.language(languageTags.get(i), languageTags.get(i + 1), direction, options));
    }
    if (directions.more() || (directionCount != 0 && directionCount != languages.size())) {
      throw in.damaged("A column's directions do not match its language tags");
    }
  }

  private int qualifier(int kind) {
    int half = kind >>> 1;
    if ((kind & 1) == 1) {
      return resolver.datatype(half + 1);
    }
    if (half > languages.size()) {
      throw in.damaged(
          "A literal asks for language tag %d of %d".formatted(half, languages.size()));
    }
    return kind == 0 ? TermTable.NONE : languages.get(half - 1);
  }
}
