package io.github.jellykafka.codec.internal.tables;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Shared tables that are durable at a known offset, and so may be written against. They note which
 * of their entries records use. Thread-safe.
 */
public final class StoredTables {
  final UsedIds usedNames;
  final UsedIds usedPrefixes;
  final UsedIds usedDatatypes;
  private final AtomicInteger usePeriod = new AtomicInteger();
  private final SharedTables tables;
  private final TableReference reference;
  private final byte[] keyMetadata;
  private final byte[] dependentMetadata;

  public StoredTables(SharedTables tables, long offset) {
    this.tables = tables;
    this.reference = new TableReference(tables.hash(), offset);
    this.keyMetadata = RecordMark.key(reference, tables);
    this.dependentMetadata = RecordMark.dependent(reference);
    this.usedNames = new UsedIds(tables.names());
    this.usedPrefixes = new UsedIds(tables.prefixes());
    this.usedDatatypes = new UsedIds(tables.datatypes());
  }

  public SharedTables tables() {
    return tables;
  }

  public TableReference reference() {
    return reference;
  }

  /** Passes on the entries that records have used since the last call. */
  public void drainUsedEntries(Consumer<String> target) {
    usedNames.drain(target);
    usedPrefixes.drain(target);
    usedDatatypes.drain(target);
    usePeriod.incrementAndGet();
  }

  /** A number that changes after the marks were cleared, when encoders must mark entries anew. */
  int usePeriod() {
    return usePeriod.get();
  }

  public byte[] metadata(boolean key) {
    return key ? keyMetadata : dependentMetadata;
  }
}
