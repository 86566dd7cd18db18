package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.IdMap;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Gives the terms of a batch their ids in a writer's tables. Each term is looked up once for a
 * frame, and a term that both sides share once for many.
 */
public final class TermCoder {
  private static final int KEPT_BYTES = 1 << 16;

  private final WriterTables tables;

  /** The {@linkplain WriterTables code} of each IRI, and the prefix id of each head. */
  private final IdMap codes = new IdMap();

  private final IdMap datatypeIds = new IdMap();
  private final IdMap headHashes = new IdMap();
  private final byte[] scratch = new byte[Limits.SPLIT_IRI_BYTES];

  private TermTable terms = TermTable.EMPTY;
  private @Nullable StoredTables stored;
  private int usePeriod;

  /** Whether the batch was packed against the shared tables, so that its own IRIs are not there. */
  private boolean lookedUp;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads.
  private int touched;

  public TermCoder(WriterTables tables) {
    this.tables = tables;
  }

  /** The table whose ids the other methods take. */
  public TermTable terms() {
    return terms;
  }

  /** Goes on with another batch. */
  public void startOn(TermTable batch) {
    terms = batch;
    touched = batch instanceof TermTableBuilder ? 0 : batch.touch();
    codes.startOn(batch);
    headHashes.startOn(batch);
    datatypeIds.startOn(batch);
  }

  /** Lets go of the batch, if it is large enough to matter. */
  public void release() {
    if (terms.byteSize() > KEPT_BYTES) {
      terms = TermTable.EMPTY;
    }
  }

  /** Empties the tables, but for these shared entries. */
  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  public void reset(JellyOptions options, @Nullable StoredTables shared) {
    tables.reset(options, shared);
    lookedUp = shared != null && terms.shared() == shared.tables().terms();
    // A look-up is what marks an entry as used, so each period needs its own.
    int period = shared == null ? 0 : shared.usePeriod();
    if (shared == stored && period == usePeriod) {
      codes.clear();
      datatypeIds.clear();
    } else {
      stored = shared;
      usePeriod = period;
      codes.clearAll();
      datatypeIds.clearAll();
    }
  }

  /** A term's code if it is an IRI that has one already; otherwise 0. */
  public int knownCode(int term) {
    return codes.get(term);
  }

  public int code(int iri) {
    int known = codes.get(iri);
    return known != 0 ? known : newCode(iri);
  }

  /** The code of an IRI that is no term of the batch. */
  public int code(String iri) {
    byte[] bytes = Utf8.encode(iri);
    return whole(Bytes.hash(bytes, 0, bytes.length), bytes, 0, bytes.length);
  }

  /** A datatype's id if it has one already; otherwise 0. */
  public int knownDatatype(int iri) {
    return datatypeIds.get(iri);
  }

  public int newDatatype(int iri) {
    int id;
    if (terms.head(iri) == TermTable.NONE) {
      int from = terms.from(iri);
      id = tables.datatypes.idOf(terms.hash(iri), terms.bytes(iri), from, from + terms.length(iri));
    } else {
      byte[] whole = Utf8.encode(terms.text(iri));
      id = tables.datatypes.idOf(whole, 0, whole.length);
    }
    remember(datatypeIds, iri, id, tables.datatypes);
    return id;
  }

  public int newCode(int iri) {
    int head = terms.head(iri);
    int code;
    if (head == TermTable.NONE) {
      int from = terms.from(iri);
      int to = from + terms.length(iri);
      code =
          stored == null || (lookedUp && iri > 0)
              ? tables.splitIri(terms.bytes(iri), from, to)
              : whole(terms.hash(iri), terms.bytes(iri), from, to);
    } else {
      code = inTwoParts(head, iri);
    }
    remember(codes, iri, code, tables.names);
    return code;
  }

  private int inTwoParts(int head, int iri) {
    int length = terms.length(head) + terms.length(iri);
    // A standalone frame's bytes must not depend on how a batch happens to spell its IRIs.
    if (stored != null && terms.hasUsualSplit(iri) && length <= Limits.SPLIT_IRI_BYTES) {
      int code = asSplit(stored, head, iri);
      if (code != 0) {
        return code;
      }
    }
    byte[] joined = length <= scratch.length ? scratch : new byte[length];
    terms.copyText(iri, joined, 0);
    return whole(stored == null ? 0 : Bytes.hash(joined, 0, length), joined, 0, length);
  }

  /** The code of an IRI whose parts stay as they are, or 0 if its prefix finds no room. */
  private int asSplit(StoredTables shared, int head, int iri) {
    int hash = terms.hash(iri);
    boolean maybeShared = shared.tables().splitIndex().mayHold(hash);
    if (maybeShared) {
      int whole = shared.tables().splitIndex().find(terms, iri, headHash(head), hash);
      if (whole != 0) {
        shared.usedNames.mark(whole);
        return whole;
      }
    }
    int prefix = codes.get(head);
    if (prefix == 0) {
      int start = terms.from(head);
      prefix = tables.prefix(headHash(head), terms.bytes(head), start, start + terms.length(head));
      if (prefix == 0) {
        return 0;
      }
      remember(codes, head, prefix, tables.prefixes);
    }
    byte[] bytes = terms.bytes(iri);
    int from = terms.from(iri);
    int to = from + terms.length(iri);
    return WriterTables.code(
        prefix,
        maybeShared
            ? tables.names.idOf(hash, bytes, from, to)
            : tables.names.ownIdOf(hash, bytes, from, to));
  }

  private int headHash(int head) {
    int hash = headHashes.get(head);
    if (hash == 0) {
      hash = terms.hash(head);
      headHashes.put(head, hash);
    }
    return hash;
  }

  /** The hash is needed only with shared tables. */
  private int whole(int hash, byte[] iri, int from, int to) {
    int shared = tables.names.findShared(hash, iri, from, to);
    return shared != 0 ? shared : tables.splitIri(iri, from, to);
  }

  private static void remember(IdMap map, int term, int id, Dictionary table) {
    if (table.isShared(id)) {
      map.putLasting(term, id);
    } else {
      map.put(term, id);
    }
  }
}
