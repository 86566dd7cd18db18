package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.WireInput;

/** Makes the literals of one {@code RdfColumn}. */
final class ColumnLiterals {
  // Ranges of the input.
  final IntList lexicalForms = new IntList();
  final IntList languageTags = new IntList();

  final IntList kinds = new IntList();
  final IntList directions = new IntList();

  private final WireInput in;
  private final TermResolver resolver;
  private final IntList languages = new IntList();

  ColumnLiterals(WireInput in, TermResolver resolver) {
    this.in = in;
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
    int kindCount = kinds.size();
    ColumnDecoder.requireNoneOneOrAll(in, kindCount, count, "literal kinds");
    readLanguages(options);
    int[] ranges = lexicalForms.array();
    int[] allKinds = kinds.array();
    int kind = 0;
    int qualifier = TermTable.NONE;
    for (int i = 0; i < count; i++) {
      if (i < kindCount && allKinds[i] != kind) {
        kind = allKinds[i];
        qualifier = qualifier(kind);
      }
      values[at + i] = resolver.literal(qualifier, ranges[2 * i], ranges[2 * i + 1]);
    }
  }

  private void readLanguages(JellyOptions options) {
    int count = languageTags.size() / 2;
    if (directions.size() != 0 && directions.size() != count) {
      throw in.damaged("A column's directions do not match its language tags");
    }
    languages.clear();
    for (int i = 0; i < count; i++) {
      int direction = directions.size() == 0 ? LanguageTags.NO_DIRECTION : directions.get(i);
      languages.add(
          resolver.language(
              languageTags.get(2 * i), languageTags.get(2 * i + 1), direction, options));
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
