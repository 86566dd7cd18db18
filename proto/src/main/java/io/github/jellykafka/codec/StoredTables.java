package io.github.jellykafka.codec;

/** Shared tables that are durable at a known offset, and so may be written against. Immutable. */
public final class StoredTables {
  private final SharedTables tables;
  private final TableReference reference;
  private final byte[] keyMetadata;
  private final byte[] dependentMetadata;

  public StoredTables(SharedTables tables, long offset) {
    this.tables = tables;
    this.reference = new TableReference(tables.hash(), offset);
    this.keyMetadata = RecordMark.key(reference, tables);
    this.dependentMetadata = RecordMark.dependent(reference);
  }

  public SharedTables tables() {
    return tables;
  }

  public TableReference reference() {
    return reference;
  }

  byte[] metadata(boolean key) {
    return key ? keyMetadata : dependentMetadata;
  }
}
