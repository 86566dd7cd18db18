package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.internal.tables.WriterTables;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;

/** Writes the codes of a column's IRIs as its name ids and prefix ids. */
final class IriIds {
  private static final int MOST_ID_BYTES = 3;

  private final WriterTables tables;
  private final WireOutput out;

  IriIds(WriterTables tables, WireOutput out) {
    this.tables = tables;
    this.out = out;
  }

  void write(int[] codes, int count) {
    int field = out.open(Tags.COLUMN_NAME_IDS);
    byte[] bytes = out.room(count * MOST_ID_BYTES);
    int at = field;
    int next = 1;
    int differences = 0;
    int first = codes[0];
    for (int i = 0; i < count; i++) {
      int name = WriterTables.nameOf(codes[i]);
      at = WireOutput.put(bytes, at, name == next ? 0 : name);
      next = name + 1;
      differences |= codes[i] ^ first;
    }
    out.close(field, at);
    if (WriterTables.prefixOf(differences) != 0) {
      writePrefixes(codes, count);
    } else if (WriterTables.prefixOf(first) != 0) {
      writePrefixes(codes, 1);
    }
  }

  private void writePrefixes(int[] codes, int count) {
    int field = out.open(Tags.COLUMN_PREFIX_IDS);
    byte[] bytes = out.room(count * MOST_ID_BYTES);
    int at = field;
    int last = 0;
    for (int i = 0; i < count; i++) {
      int prefix = WriterTables.prefixOf(codes[i]);
      int id = prefix == 0 && last != 0 ? tables.emptyPrefix() : prefix;
      at = WireOutput.put(bytes, at, prefix == last ? 0 : id);
      last = prefix;
    }
    out.close(field, at);
  }
}
