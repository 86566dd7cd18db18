package io.github.jellykafka.codec;

import static java.util.function.Predicate.not;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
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

  // Made at first use, since few tables serve both sides. A race only makes one twice.
  private @Nullable ForWriters forWriters;
  private @Nullable ForReaders forReaders;

  record ForWriters(IriIndex names, IriIndex datatypes) {}

  /** The tables as a reader has them, with each name as a whole IRI and each datatype. */
  static final class ForReaders {
    final LookupTable names;
    final LookupTable prefixes;
    final LookupTable datatypes;
    final Node[] iris;
    final RDFDatatype[] types;

    private ForReaders(SharedTables tables) {
      names = tables.writerTables.names.forReaders();
      prefixes = tables.writerTables.prefixes.forReaders();
      datatypes = tables.writerTables.datatypes.forReaders();
      iris = tables.names.stream().map(NodeFactory::createURI).toArray(Node[]::new);
      types = tables.datatypes.stream().map(Literals::datatype).toArray(RDFDatatype[]::new);
    }
  }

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
    load(names, options.names(), writerTables.names);
    load(prefixes, options.prefixes(), writerTables.prefixes);
    load(datatypes, options.datatypes(), writerTables.datatypes);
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

  /**
   * Reads tables as {@link #toBytes} gives them.
   *
   * @throws JellyException if the bytes are no such frame
   */
  public static SharedTables parse(byte[] frame) {
    FrameDecoder decoder = new FrameDecoder("");
    decoder.decode(frame);
    return decoder.allEntries();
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

  byte[] entries() {
    return entries;
  }

  WriterTables writerTables() {
    return writerTables;
  }

  ForWriters forWriters() {
    ForWriters known = forWriters;
    if (known == null) {
      known = new ForWriters(new IriIndex(names), new IriIndex(datatypes));
      forWriters = known;
    }
    return known;
  }

  ForReaders forReaders() {
    ForReaders known = forReaders;
    if (known == null) {
      known = new ForReaders(this);
      forReaders = known;
    }
    return known;
  }

  private static void load(List<String> values, int size, Dictionary table) {
    if (values.size() > size) {
      throw new JellyException("Shared tables hold more entries than their options allow");
    }
    for (int i = 0; i < values.size(); i++) {
      byte[] bytes = Utf8.encode(values.get(i));
      if (table.idOf(bytes, 0, bytes.length) != i + 1) {
        throw new JellyException("Shared tables hold an entry twice");
      }
    }
  }
}
