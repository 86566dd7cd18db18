package io.github.jellykafka.codec.internal.tables;

import java.util.HexFormat;

/**
 * Names a set of shared tables.
 *
 * @param hash identifies the tables and their options
 * @param offset where in the tables topic the writer stored them; only a hint
 */
public record TableReference(long hash, long offset) {
  /** The hash as 16 hexadecimal digits: the tables' key in the tables topic. */
  public String key() {
    return key(hash);
  }

  /** The key in the tables topic of the tables with this hash. */
  public static String key(long hash) {
    return HexFormat.of().toHexDigits(hash);
  }
}
