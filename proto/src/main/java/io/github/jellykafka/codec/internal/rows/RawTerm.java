package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;

/** A term's fields as read, before it is resolved. Instances are reused. */
final class RawTerm {
  static final int ABSENT = -1;

  int kind = TermKind.UNSET;
  int prefix;
  int name;

  /** A blank node's label or a literal's lexical form, as a range of the input. */
  int from;

  int to;
  int languageFrom;
  int languageTo;
  boolean typed;
  int datatype;
  int direction;

  /** A triple term's place in its decoder's pool. */
  int triple;

  /** Switches to a member of the oneof. The same member again keeps its fields, to merge. */
  void become(int newKind) {
    if (kind != newKind) {
      kind = newKind;
      prefix = 0;
      name = 0;
      from = 0;
      to = 0;
      languageFrom = ABSENT;
      typed = false;
      direction = 0;
      triple = ABSENT;
    }
  }

  void mergeIri(WireInput in) {
    int outer = in.enter();
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.IRI_PREFIX -> prefix = in.varint();
        case Tags.IRI_NAME -> name = in.varint();
        default -> in.skip(tag);
      }
    }
    in.leave(outer);
  }

  void readText(WireInput in) {
    from = in.stringSpan();
    to = in.position();
  }

  void mergeLiteral(WireInput in) {
    int outer = in.enter();
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.LITERAL_LEX -> readText(in);
        case Tags.LITERAL_LANGUAGE -> {
          languageFrom = in.stringSpan();
          languageTo = in.position();
          typed = false;
        }
        case Tags.LITERAL_DATATYPE -> {
          datatype = in.varint();
          typed = true;
          languageFrom = ABSENT;
        }
        case Tags.LITERAL_DIRECTION -> direction = in.varint();
        default -> in.skip(tag);
      }
    }
    in.leave(outer);
  }
}
