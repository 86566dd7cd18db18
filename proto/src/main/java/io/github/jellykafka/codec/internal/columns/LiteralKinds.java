package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.internal.rows.TermEncoder;
import io.github.jellykafka.codec.internal.tables.Dictionary;
import io.github.jellykafka.codec.internal.terms.IdMap;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;

/** Writes what a column says about its literals: a datatype or a language for each. */
final class LiteralKinds {
  private final TermEncoder messages;
  private final WireOutput out;
  private final IntList kinds = new IntList();
  private final IntList directions = new IntList();

  /** The kind of each language of the batch that the column has used. */
  private final IdMap kindOfLanguage = new IdMap();

  /** The column's tags, each with its direction. Two terms may spell the same. */
  private final Dictionary languages = new Dictionary("language");

  private final WireOutput tagAndDirection = new WireOutput();

  LiteralKinds(TermEncoder messages, WireOutput out) {
    this.messages = messages;
    this.out = out;
  }

  void clear() {
    kinds.clear();
    directions.clear();
  }

  /** Notes the next literal's qualifier. A new language tag goes straight to the output. */
  void add(TermTable terms, int qualifier) {
    if (qualifier == TermTable.NONE) {
      kinds.add(0);
    } else if (terms.kind(qualifier) == TermKind.IRI) {
      kinds.add(2 * messages.datatype(qualifier) - 1);
    } else {
      kinds.add(languageKind(terms, qualifier));
    }
  }

  void write() {
    out.packed(Tags.COLUMN_LITERAL_KINDS, kinds.array(), needed(kinds));
    if (needed(directions) > 0) {
      out.packed(Tags.COLUMN_DIRECTIONS, directions.array(), directions.size());
    }
  }

  private int languageKind(TermTable terms, int language) {
    if (directions.size() == 0) {
      kindOfLanguage.startOn(terms);
      languages.reset(ColumnFrameEncoder.MOST_ITEMS);
    }
    int known = kindOfLanguage.get(language);
    return known != 0 ? known : newLanguageKind(terms, language);
  }

  private int newLanguageKind(TermTable terms, int language) {
    int direction = messages.direction(language);
    tagAndDirection.clear();
    tagAndDirection.raw(terms.bytes(language), terms.from(language), terms.length(language));
    tagAndDirection.varint(direction);
    int number = languages.idOf(tagAndDirection.buffer(), 0, tagAndDirection.size());
    if (number > directions.size()) {
      directions.add(direction);
      TermEncoder.text(out, Tags.COLUMN_LANGUAGE, terms, language);
    }
    kindOfLanguage.put(language, 2 * number);
    return 2 * number;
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
