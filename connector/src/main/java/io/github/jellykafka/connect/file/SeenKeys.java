package io.github.jellykafka.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.codec.digest.MurmurHash3;

/**
 * The keys that a file has used, as 64-bit hashes: a file may have millions. They are split over
 * many tables so that growing never needs much memory at once.
 */
final class SeenKeys {
  private static final int SHARD_BITS = 6;

  private final long[][] shards = new long[1 << SHARD_BITS][4];
  private final int[] sizes = new int[1 << SHARD_BITS];

  /** Whether the key is new. */
  boolean add(String key) {
    // Zero marks a free slot.
    long hash = MurmurHash3.hash128x64(key.getBytes(UTF_8))[0] | 1;
    int shard = (int) (hash >>> (Long.SIZE - SHARD_BITS));
    long[] table = shards[shard];
    if (!insert(table, hash)) {
      return false;
    }
    if (++sizes[shard] > table.length / 4 * 3) {
      shards[shard] = new long[table.length * 2];
      for (long old : table) {
        if (old != 0) {
          insert(shards[shard], old);
        }
      }
    }
    return true;
  }

  private static boolean insert(long[] table, long hash) {
    int slot = (int) (hash >>> 1) & (table.length - 1);
    while (table[slot] != 0) {
      if (table[slot] == hash) {
        return false;
      }
      slot = (slot + 1) & (table.length - 1);
    }
    table[slot] = hash;
    return true;
  }
}
