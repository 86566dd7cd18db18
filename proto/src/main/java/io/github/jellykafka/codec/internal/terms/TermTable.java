package io.github.jellykafka.codec.internal.terms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.Utf8;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Terms as ranges of UTF-8. An id above 0 names a term of this table, one below 0 a term of the
 * shared table behind it, and {@link #NONE} the default graph or an absent part.
 *
 * <p>Equal ids mean equal terms, but a term may have several ids: compare with {@link #same}.
 *
 * <ul>
 *   <li>The text of an IRI or a blank node is that of its {@link #head}, then its own bytes.
 *   <li>A literal's bytes are its lexical form. Its {@link #qualifier} is a datatype or a language.
 *   <li>A triple term has no bytes, and three {@link #part}s.
 * </ul>
 *
 * <p>All text is valid UTF-8, and every array has {@value #SPARE_BYTES} bytes to spare after the
 * last term, so that it can be read in whole words. Only a {@link TermTableBuilder} ever changes.
 */
public sealed class TermTable permits TermTableBuilder {
  public static final int NONE = 0;
  public static final int SPARE_BYTES = Long.BYTES;

  /** Added to the kind of a new IRI that {@link #hasUsualSplit}. */
  public static final int USUAL_SPLIT = 8;

  // An entry's four numbers. Those of a triple term are META and its predicate and object.
  static final int WIDTH = 4;
  static final int META = 0;
  static final int FROM = 1;
  static final int LENGTH = 2;
  static final int HASH = 3;

  // META holds the kind, a flag, and a reference to another term.
  static final int KIND_MASK = 7;
  static final int REFERENCE_SHIFT = 4;

  /** A table without terms. */
  public static final TermTable EMPTY =
      new TermTable(new byte[SPARE_BYTES], new int[] {TermKind.DEFAULT_GRAPH, 0, 0, 0}, 1, null);

  private static final int CACHE_LINE_BYTES = 64;
  private static final int TOUCHED_BYTES = 128 << 10;

  private static final byte[] LANG_STRING = rdf("langString");
  private static final byte[] DIR_LANG_STRING = rdf("dirLangString");

  byte[] bytes;
  int[] entries;
  int count;
  TermTable shared;

  /** Whether all text, that of the shared table too, is known to be ASCII. */
  boolean ascii;

  private @Nullable KeptNodes keptNodes;

  TermTable(byte[] bytes, int[] entries, int count, @Nullable TermTable shared) {
    this.bytes = bytes;
    this.entries = entries;
    this.count = count;
    this.shared = shared == null ? this : shared;
  }

  /** One more than the highest id. */
  public final int count() {
    return count;
  }

  /** The table of the ids below 0, where they have the other sign; {@link #EMPTY} if none. */
  public final TermTable shared() {
    return shared;
  }

  /** Whether all text is known to be ASCII, which makes strings faster. */
  public final boolean isAscii() {
    return ascii;
  }

  /** The bytes of heap that it takes, without the shared table. */
  public final long byteSize() {
    return bytes.length + (long) Integer.BYTES * entries.length;
  }

  /** One of the {@link TermKind}s. */
  public final int kind(int id) {
    return field(id, META) & KIND_MASK;
  }

  /** The array that holds the term's own bytes. It must not be changed. */
  public final byte[] bytes(int id) {
    return id < 0 ? shared.bytes : bytes;
  }

  /** Where the term's own bytes start. */
  public final int from(int id) {
    return field(id, FROM);
  }

  /** The number of the term's own bytes. */
  public final int length(int id) {
    return field(id, LENGTH);
  }

  /** {@link Bytes#hash} of the term's own bytes. */
  public final int hash(int id) {
    int known = field(id, HASH);
    return known != 0 ? known : Bytes.hash(bytes(id), from(id), from(id) + length(id));
  }

  /** An IRI's prefix or a blank node's scope. It is empty if it is {@link #NONE}. */
  public final int head(int id) {
    return reference(id);
  }

  /** Whether an IRI is known to be split where our own writer splits it. */
  public final boolean hasUsualSplit(int iri) {
    return (field(iri, META) & USUAL_SPLIT) != 0;
  }

  /** A literal's datatype (an IRI) or {@link TermKind#LANGUAGE}; {@link #NONE} for a string. */
  public final int qualifier(int literal) {
    return reference(literal);
  }

  /** A language's base direction, as {@link LanguageTags} numbers them. */
  public final int direction(int language) {
    return reference(language);
  }

  /** The subject, predicate or object of a triple term. */
  public final int part(int triple, Position position) {
    return position == Position.SUBJECT ? reference(triple) : field(triple, position.index);
  }

  /** The number of bytes in a term's text. A triple term has none. */
  public final int textLength(int id) {
    return length(headIfAny(id)) + length(id);
  }

  /** Copies a term's text, and returns where it ends in the target. */
  public final int copyText(int id, byte[] target, int at) {
    int head = headIfAny(id);
    return copyOwn(id, target, head == NONE ? at : copyOwn(head, target, at));
  }

  /** An IRI, a label, a lexical form or a language tag. A triple term has no text. */
  public final String text(int id) {
    return headIfAny(id) == NONE
        ? Utf8.decode(bytes(id), from(id), length(id), ascii)
        : new String(utf8(id), UTF_8);
  }

  /** Whether a term's text is exactly this. */
  public final boolean hasText(int id, byte[] text) {
    return hasText(id, text, 0, text.length);
  }

  /** Whether a term's text is exactly a range of bytes. */
  public final boolean hasText(int id, byte[] text, int from, int length) {
    return textLength(id) == length && startsWith(id, text, from, length);
  }

  /** Whether a term's text starts with these bytes. */
  public final boolean startsWith(int id, byte[] start) {
    return startsWith(id, start, 0, start.length);
  }

  private boolean startsWith(int id, byte[] start, int from, int length) {
    int head = headIfAny(id);
    int inHead = Math.min(length(head), length);
    int rest = length - inHead;
    return rest <= length(id)
        && Bytes.equal(bytes(id), from(id), start, from + inHead, rest)
        && (inHead == 0 || Bytes.equal(bytes(head), from(head), start, from, inHead));
  }

  /** Whether literals of this datatype exist in RDF only with a language tag. */
  public final boolean needsLanguage(int datatype) {
    return hasText(datatype, LANG_STRING) || hasText(datatype, DIR_LANG_STRING);
  }

  /** Whether two ids name the same RDF term. */
  public final boolean same(int id, int other) {
    return id == other || same(id, this, other);
  }

  /** Whether an id names the same RDF term as an id of another table. */
  public final boolean same(int id, TermTable others, int other) {
    int kind = kind(id);
    if (kind != others.kind(other)) {
      return false;
    }
    return switch (kind) {
      case TermKind.IRI, TermKind.BLANK -> sameText(id, others, other);
      case TermKind.LITERAL ->
          sameOwnBytes(id, others, other) && same(qualifier(id), others, others.qualifier(other));
      case TermKind.TRIPLE -> sameParts(id, others, other);
      default -> sameOwnBytes(id, others, other) && reference(id) == others.reference(other);
    };
  }

  /**
   * Reads the start of the table in a loop without branches, and returns nothing of meaning. A
   * batch that has waited in a queue is no longer in the processor's cache. This fetches many of
   * its lines at once, where work on its terms would wait for each in turn.
   */
  public final int touch() {
    int sum = 0;
    for (int at = 0; at < Math.min(bytes.length, TOUCHED_BYTES); at += CACHE_LINE_BYTES) {
      sum += bytes[at];
    }
    int step = CACHE_LINE_BYTES / Integer.BYTES;
    for (int at = 0; at < Math.min(WIDTH * count, TOUCHED_BYTES / Integer.BYTES); at += step) {
      sum += entries[at];
    }
    return sum;
  }

  /** The nodes of a shared table, which are made at first use. A race only makes them twice. */
  public final KeptNodes keptNodes(Function<TermTable, KeptNodes> maker) {
    KeptNodes nodes = keptNodes;
    if (nodes == null) {
      nodes = maker.apply(this);
      keptNodes = nodes;
    }
    return nodes;
  }

  /** This table in front of a shared one, which datatypes and predicates may now come from. */
  final TermTable renumbered(int[] newIds, TermTable newShared) {
    int[] changed = entries.clone();
    for (int id = 1; id < count; id++) {
      int kind = kind(id);
      if (kind == TermKind.LITERAL) {
        changed[WIDTH * id + META] = newIds[qualifier(id)] << REFERENCE_SHIFT | kind;
      } else if (kind == TermKind.TRIPLE) {
        changed[WIDTH * id + Position.PREDICATE.index] = newIds[part(id, Position.PREDICATE)];
      }
    }
    return new TermTable(bytes, changed, count, newShared);
  }

  final int field(int id, int field) {
    return id < 0 ? shared.entries[field - WIDTH * id] : entries[WIDTH * id + field];
  }

  final int reference(int id) {
    return field(id, META) >> REFERENCE_SHIFT;
  }

  private int headIfAny(int id) {
    int kind = kind(id);
    return kind == TermKind.IRI || kind == TermKind.BLANK ? reference(id) : NONE;
  }

  /** Copies a term's own bytes, and returns where they end in the target. */
  public final int copyOwn(int id, byte[] target, int at) {
    System.arraycopy(bytes(id), from(id), target, at, length(id));
    return at + length(id);
  }

  private byte[] utf8(int id) {
    byte[] text = new byte[textLength(id)];
    copyText(id, text, 0);
    return text;
  }

  private boolean sameText(int id, TermTable others, int other) {
    if (length(head(id)) == others.length(others.head(other))) {
      return sameOwnBytes(id, others, other) && sameOwnBytes(head(id), others, others.head(other));
    }
    return textLength(id) == others.textLength(other) && startsWith(id, others.utf8(other));
  }

  private boolean sameOwnBytes(int id, TermTable others, int other) {
    return length(id) == others.length(other)
        && Bytes.equal(bytes(id), from(id), others.bytes(other), others.from(other), length(id));
  }

  private boolean sameParts(int triple, TermTable others, int other) {
    for (Position position : Position.OF_TRIPLE) {
      if (!same(part(triple, position), others, others.part(other, position))) {
        return false;
      }
    }
    return true;
  }

  private static byte[] rdf(String name) {
    return ("http://www.w3.org/1999/02/22-rdf-syntax-ns#" + name).getBytes(UTF_8);
  }
}
