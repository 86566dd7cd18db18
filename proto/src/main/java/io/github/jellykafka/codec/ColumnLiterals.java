package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.TextDirection;
import org.jspecify.annotations.Nullable;

/** Builds the literals of one {@code RdfColumn}, one after another. */
final class ColumnLiterals {
  private final WireInput in;
  private final TermFactory factory;
  final Spans lexicalForms = new Spans();
  final Spans languageTags = new Spans();
  final Numbers kinds;
  final Numbers directionNumbers;

  private String[] languages = {};
  private @Nullable TextDirection[] directions = {};
  private int kind;

  ColumnLiterals(WireInput in, TermFactory factory) {
    this.in = in;
    this.factory = factory;
    this.kinds = new Numbers(in);
    this.directionNumbers = new Numbers(in);
  }

  void clear() {
    lexicalForms.clear();
    languageTags.clear();
    kinds.clear();
    directionNumbers.clear();
    kind = 0;
  }

  /** Reads the language tags, once all the fields are known. */
  void start(JellyOptions options) {
    int tags = languageTags.count();
    if (tags > 0) {
      languages = new String[tags];
      directions = new TextDirection[tags];
    }
    for (int i = 0; languageTags.advance(); i++) {
      languages[i] = factory.language(languageTags.from(), languageTags.to());
      if (directionNumbers.more()) {
        directions[i] = factory.direction(directionNumbers.next(), options);
      }
    }
    if (directionNumbers.count() != 0 && directionNumbers.count() != tags) {
      throw in.damaged("A column's directions do not match its language tags");
    }
  }

  /** The next literal, or null after the last. */
  @Nullable Node next() {
    if (!lexicalForms.advance()) {
      return null;
    }
    if (kinds.more()) {
      kind = kinds.next();
    }
    int from = lexicalForms.from();
    int to = lexicalForms.to();
    if (kind == 0) {
      return factory.string(from, to);
    }
    int half = kind >>> 1;
    if ((kind & 1) == 1) {
      return factory.typed(from, to, half + 1);
    }
    if (half > languageTags.count()) {
      throw in.damaged(
          "A literal asks for language tag %d of %d".formatted(half, languageTags.count()));
    }
    return factory.tagged(from, to, languages[half - 1], directions[half - 1]);
  }
}
