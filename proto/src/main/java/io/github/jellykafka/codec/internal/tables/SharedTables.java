package io.github.jellykafka.codec.internal.tables;

import static java.util.function.Predicate.not;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.IriIndex;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.Utf8;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lookup tables that many records use and none changes. Each list holds the entries with ids from 1
 * up. Immutable, and indexed for writers and readers alike.
 */
public final class SharedTables {
  private final JellyOptions options;
  private final List<String> names;
  private final List<String> prefixes;
  private final List<String> datatypes;
  private final byte[] entries;
  private final byte[] frame;
  private final long hash;

  private final WriterTables writerTables = new WriterTables();

  /** The names, then the prefixes, then the datatypes. Batches refer to them by ids below 0. */
  private final TermTable terms;

  private final int usualDatatypes;

  // Made at first use, since each serves one kind of batch. A race only makes one twice.
  private @Nullable IriIndex iriIndex;
  private @Nullable SplitIndex splitIndex;

  /**
   * Tables of these entries.
   *
   * @throws JellyException if an entry is repeated, or they do not fit the options or the limits
   */
  public SharedTables(
      JellyOptions options, List<String> names, List<String> prefixes, List<String> datatypes) {
    if (!options.columnar() || options.messages()) {
      throw new JellyException("Shared tables need the options of a flat Jelly 1.2 stream");
    }
    this.options = options;
    this.names = List.copyOf(names);
    this.prefixes = List.copyOf(prefixes);
    this.datatypes = List.copyOf(datatypes);

    writerTables.reset(options, null);
    TermTableBuilder all = new TermTableBuilder();
    load(names, options.names(), writerTables.names, TermKind.IRI, all);
    load(prefixes, options.prefixes(), writerTables.prefixes, TermKind.HEAD, all);
    load(datatypes, options.datatypes(), writerTables.datatypes, TermKind.IRI, all);
    all.noteAscii(Utf8.isAscii(all.bytes(1), 0, all.bytes(1).length));
    usualDatatypes = countUsual(all, 1 + names.size() + prefixes.size());
    terms = all.build();
    if (writerTables.packedSize() > Limits.SHARED_TABLE_BYTES) {
      throw new JellyException("Shared tables exceed " + Limits.SHARED_TABLE_BYTES + " bytes");
    }
    WireOutput out = new WireOutput();
    writerTables.writePacked(out);
    entries = out.toArray();
    out.clear();
    out.raw(OptionsMessage.row(options));
    out.bytes(Tags.FRAME_COLUMNS, entries, 0, entries.length);
    frame = out.toArray();
    hash = ByteBuffer.wrap(DigestUtils.sha256(frame)).getLong();
  }

  /** A frame of the options and entries alone: the value in the tables topic. */
  public byte[] toBytes() {
    return frame.clone();
  }

  /** The first 64 bits of the SHA-256 of {@link #toBytes}. */
  public long hash() {
    return hash;
  }

  /** The length of {@link #toBytes}: about what a key frame adds to a record. */
  public int byteSize() {
    return frame.length;
  }

  /** About the bytes of heap that the tables and their indexes take. */
  public int heapSize() {
    return 24_000 + 8 * frame.length + 256 * (names.size() + prefixes.size() + datatypes.size());
  }

  public JellyOptions options() {
    return options;
  }

  public List<String> names() {
    return names;
  }

  public List<String> prefixes() {
    return prefixes;
  }

  public List<String> datatypes() {
    return datatypes;
  }

  /** The entries of all three tables, but for the empty prefix. */
  public Stream<String> contents() {
    return Stream.of(names, prefixes, datatypes).flatMap(List::stream).filter(not(String::isEmpty));
  }

  /** Tables of those {@link #contents} that pass the test, in the same order. */
  public SharedTables keeping(Predicate<String> test) {
    Predicate<String> kept = test.or(String::isEmpty);
    return new SharedTables(
        options,
        names.stream().filter(kept).toList(),
        prefixes.stream().filter(kept).toList(),
        datatypes.stream().filter(kept).toList());
  }

  /** 1 if the first prefix is the empty one, as in the tables that we learn; otherwise 0. */
  int emptyPrefix() {
    return !prefixes.isEmpty() && prefixes.get(0).isEmpty() ? 1 : 0;
  }

  public byte[] entries() {
    return entries;
  }

  /** Finds the names and datatypes by their strings. */
  public IriIndex iriIndex() {
    IriIndex known = iriIndex;
    if (known == null) {
      known =
          new IriIndex(terms, Stream.of(names, prefixes, datatypes).flatMap(List::stream).toList());
      iriIndex = known;
    }
    return known;
  }

  SplitIndex splitIndex() {
    SplitIndex known = splitIndex;
    if (known == null) {
      known = new SplitIndex(terms, names.size());
      splitIndex = known;
    }
    return known;
  }

  WriterTables writerTables() {
    return writerTables;
  }

  TermTable terms() {
    return terms;
  }

  /** How many datatypes come before the first that a reader must treat specially. */
  int usualDatatypes() {
    return usualDatatypes;
  }

  private static int countUsual(TermTableBuilder terms, int firstDatatype) {
    int id = firstDatatype;
    while (id < terms.count() && terms.asDatatype(id) == id && !terms.needsLanguage(id)) {
      id++;
    }
    return id - firstDatatype;
  }

  private static void load(
      List<String> values, int size, Dictionary table, int kind, TermTableBuilder terms) {
    if (values.size() > size) {
      throw new JellyException("Shared tables hold more entries than their options allow");
    }
    for (int i = 0; i < values.size(); i++) {
      int term = terms.add(kind, TermTable.NONE, values.get(i));
      terms.keepHash(term);
      int from = terms.from(term);
      if (table.idOf(terms.hash(term), terms.bytes(term), from, from + terms.length(term))
          != i + 1) {
        throw new JellyException("Shared tables hold an entry twice");
      }
    }
  }
}
