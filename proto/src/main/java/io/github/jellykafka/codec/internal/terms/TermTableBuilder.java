package io.github.jellykafka.codec.internal.terms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.Utf8;
import java.util.Arrays;

/**
 * A table that terms are added to, and which is reused for one batch after another. Bytes that it
 * is given must be valid UTF-8. Not thread-safe.
 */
public final class TermTableBuilder extends TermTable {
  private static final int INITIAL_BYTES = 256;
  private static final int INITIAL_TERMS = 16;
  private static final int KEPT_BYTES = 4 << 20;

  /** What is kept of an array that the last batch hardly used. A parser has many builders. */
  private static final int IDLE_BYTES = 512 << 10;

  private static final int MOST_BYTES = 2047 << 20;
  private static final int MOST_TERMS = 1 << (Integer.SIZE - 1 - REFERENCE_SHIFT);

  private static final byte[] XSD_STRING = Utf8.encode("http://www.w3.org/2001/XMLSchema#string");

  // Jena's names for the default graph, which a batch never holds as the name of a graph.
  private static final byte[] DEFAULT_GRAPH = Utf8.encode("urn:x-arq:DefaultGraph");
  private static final byte[] DEFAULT_GRAPH_NODE = Utf8.encode("urn:x-arq:DefaultGraphNode");

  private final TermIndex index = new TermIndex(this);
  private final LanguageTags languages = new LanguageTags();

  final TermCopier copier = new TermCopier(this);
  private int used;

  /** The length of the input that {@link #bytes} is a copy of, or 0. */
  private int inputLength;

  /** The bytes that were added to the last input: about what the next one needs. */
  private int lastAdded;

  public TermTableBuilder() {
    super(new byte[INITIAL_BYTES], Arrays.copyOf(EMPTY.entries, WIDTH * INITIAL_TERMS), 1, EMPTY);
  }

  /** A builder that starts with the terms of a table, under the same ids. */
  static TermTableBuilder extending(TermTable table) {
    TermTableBuilder builder = new TermTableBuilder();
    builder.startWith(table.bytes);
    builder.entries = Arrays.copyOf(table.entries, WIDTH * (table.count + 1));
    builder.count = table.count;
    builder.shared = table.shared;
    return builder;
  }

  /** Takes a copy of a decoder's input, whose ranges then need no copying one by one. */
  public void startWith(byte[] input) {
    int room = Math.min(lastAdded + lastAdded / 4, input.length);
    bytes = Arrays.copyOf(input, input.length + room + SPARE_BYTES);
    used = input.length;
    inputLength = input.length;
  }

  /** Sets the table of the ids below 0, before any is used. */
  public void share(TermTable table) {
    shared = table;
  }

  /** The IRI of these bytes. It gets the next id, {@link #count}, only if it is new. */
  public int iri(byte[] text, int from, int to) {
    return intern(TermKind.IRI, NONE, text, from, to);
  }

  /** The IRI of a {@link TermKind#HEAD} and these bytes. */
  public int iri(int head, byte[] text, int from, int to) {
    return intern(TermKind.IRI, head, text, from, to);
  }

  /** The blank node of a {@link #scope}, or {@link #NONE}, and a label. As {@link #iri} for ids. */
  public int blank(int scope, byte[] label, int from, int to) {
    return intern(TermKind.BLANK, scope, label, from, to);
  }

  /** What blank node labels can start with. */
  public int scope(String text) {
    return text.isEmpty() ? NONE : add(TermKind.HEAD, NONE, text);
  }

  /**
   * A literal. Ask {@link #isTooLong} about it.
   *
   * @param qualifier from {@link #asDatatype} or {@link #language}; {@link #NONE} for a string
   */
  public int literal(int qualifier, byte[] lexicalForm, int from, int to) {
    return add(TermKind.LITERAL, qualifier, append(lexicalForm, from, to - from), to - from);
  }

  /** A language, in Jena's letter case, with a base direction; {@link #NONE} if it is malformed. */
  public int language(byte[] tag, int from, int to, int direction) {
    if (LanguageTags.isPlain(tag, from, to)) {
      return intern(TermKind.LANGUAGE, direction, tag, from, to);
    }
    byte[] canonical = languages.canonical(new String(tag, from, to - from, UTF_8));
    return canonical == null
        ? NONE
        : intern(TermKind.LANGUAGE, direction, canonical, 0, canonical.length);
  }

  /** A triple term. The caller keeps to {@link Limits#NESTING}. */
  public int triple(int subject, int predicate, int object) {
    return add(TermKind.TRIPLE, subject, predicate, object);
  }

  /** An IRI as the qualifier of a literal, which for {@code xsd:string} is {@link #NONE}. */
  public int asDatatype(int iri) {
    return hasText(iri, XSD_STRING) ? NONE : iri;
  }

  /** A term as the graph of a statement, which for the default graph's aliases is {@link #NONE}. */
  public int asGraph(int id) {
    return kind(id) == TermKind.IRI
            && (hasText(id, DEFAULT_GRAPH) || hasText(id, DEFAULT_GRAPH_NODE))
        ? NONE
        : id;
  }

  /** Whether a literal is a number past {@link Limits#NUMBER_LENGTH}, which no batch may hold. */
  public boolean isTooLong(int literal) {
    return length(literal) > Limits.NUMBER_LENGTH
        && kind(qualifier(literal)) == TermKind.IRI
        && text(literal).length() > Limits.NUMBER_LENGTH
        && JenaRules.isNumeric(text(qualifier(literal)));
  }

  /** A term of another, finished table. */
  public int copy(TermTable source, int id) {
    return copier.copy(source, id);
  }

  /**
   * A term of this text, without a look for an equal one.
   *
   * @throws JellyException if UTF-8 cannot hold the text
   */
  public int add(int kind, int reference, String text) {
    byte[] utf8 = Utf8.encode(text);
    return add(kind, reference, append(utf8, 0, utf8.length), utf8.length);
  }

  /** A term of bytes that are in the table already: of the input, or {@link #append}ed. */
  public int add(int kind, int reference, int from, int length) {
    if (WIDTH * count == entries.length) {
      growEntries();
    }
    set(count, reference << REFERENCE_SHIFT | kind, from, length);
    return count++;
  }

  /**
   * Adds a {@link TermKind#HEAD} for each of some ranges of the input, and returns the first.
   *
   * @param shift what to add to the starts
   */
  public int addHeads(int[] starts, int[] lengths, int first, int heads, int shift) {
    int firstId = setAside(heads);
    for (int i = 0; i < heads; i++) {
      set(firstId + i, TermKind.HEAD, starts[first + i] + shift, lengths[first + i]);
    }
    return firstId;
  }

  /**
   * Turns a {@link TermKind#HEAD} that nothing refers to into a term of another kind. It is true if
   * the id now is that term, and false if it has become another one.
   */
  public boolean claim(int id, int kind, int reference) {
    int wanted = reference << REFERENCE_SHIFT | kind;
    int present = entries[WIDTH * id + META];
    // One test for both cases: the processor cannot foresee whether this is a term's first use.
    if ((long) (present ^ wanted) * (present ^ TermKind.HEAD) != 0) {
      return false;
    }
    entries[WIDTH * id + META] = wanted;
    return true;
  }

  /** Notes, after the last term, whether all text outside the shared table is ASCII. */
  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  public void noteAscii(boolean own) {
    ascii = own && (shared == EMPTY || shared.ascii);
  }

  /** Works out a term's {@link #hash} now, since it will be asked for often. */
  public void keepHash(int id) {
    entries[WIDTH * id + HASH] = hash(id);
  }

  /** Copies bytes into the table, and returns where they start. */
  public int append(byte[] source, int from, int length) {
    if (length > bytes.length - SPARE_BYTES - used) {
      growBytes(length);
    }
    Bytes.copyLoosely(source, from, bytes, used, length);
    used += length;
    return used - length;
  }

  /** The bytes that the terms so far take. */
  long usedBytes() {
    return used + (long) Integer.BYTES * WIDTH * count;
  }

  /** The finished table. The builder starts afresh, and its ids so far mean nothing to it. */
  public TermTable build() {
    byte[] kept = inputLength > 0 ? bytes : Arrays.copyOf(bytes, used + SPARE_BYTES);
    TermTable table = new TermTable(kept, Arrays.copyOf(entries, WIDTH * count), count, shared);
    table.ascii = ascii;
    clear();
    return table;
  }

  /** Forgets all terms, and lets go of the room that a huge batch needed. */
  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  public void clear() {
    if (inputLength > 0 || bytes.length > (used < bytes.length / 4 ? IDLE_BYTES : KEPT_BYTES)) {
      lastAdded = used - inputLength;
      bytes = EMPTY.bytes;
    }
    if (entries.length > KEPT_BYTES / Integer.BYTES) {
      entries = Arrays.copyOf(entries, WIDTH * INITIAL_TERMS);
    }
    copier.clear();
    if (shared != EMPTY) {
      shared = EMPTY;
    }
    index.clear();
    ascii = false;
    inputLength = 0;
    used = 0;
    count = 1;
  }

  /** Gives a blank node another label, wherever its id is used. */
  void relabel(int blank, String label) {
    int renamed = add(TermKind.BLANK, NONE, label);
    System.arraycopy(entries, WIDTH * renamed, entries, WIDTH * blank, WIDTH);
    count--;
  }

  /** Takes so many ids, whose entries the caller fills, and returns the first. */
  int setAside(int ids) {
    while (WIDTH * (count + ids) > entries.length) {
      growEntries();
    }
    count += ids;
    return count - ids;
  }

  private void set(int id, int meta, int from, int length) {
    int[] all = entries;
    int at = WIDTH * id;
    all[at + META] = meta;
    all[at + FROM] = from;
    all[at + LENGTH] = length;
    all[at + HASH] = 0;
  }

  private int intern(int kind, int reference, byte[] text, int from, int to) {
    int hash = Bytes.hash(text, from, to);
    int id = index.find(reference << REFERENCE_SHIFT | kind, hash, text, from, to - from);
    if (id == NONE) {
      id = add(kind, reference, append(text, from, to - from), to - from);
      entries[WIDTH * id + HASH] = hash;
      index.add(id);
    }
    return id;
  }

  private void growEntries() {
    if (entries.length >= WIDTH * MOST_TERMS) {
      throw tooLarge();
    }
    entries = Arrays.copyOf(entries, Math.min(2 * entries.length, WIDTH * MOST_TERMS));
  }

  private void growBytes(int more) {
    long needed = (long) used + more + SPARE_BYTES;
    if (needed > MOST_BYTES) {
      throw tooLarge();
    }
    // A copy of an input becomes the batch's own array, so only what was added to it is doubled.
    long ample = 2 * needed - inputLength + (inputLength > 0 ? inputLength / 16 : INITIAL_BYTES);
    bytes = Arrays.copyOf(bytes, (int) Math.min(ample, MOST_BYTES));
  }

  private static JellyException tooLarge() {
    return new JellyException("the terms of one batch take more than 2 GiB; use smaller batches");
  }
}
