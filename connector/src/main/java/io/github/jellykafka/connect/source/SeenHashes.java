package io.github.jellykafka.connect.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * A set of 64-bit hashes, at 11 to 22 bytes each: a source may meet millions of keys or solutions.
 * They are split over many tables so that growing never needs much memory at once.
 */
public final class SeenHashes {
  private static final int SHARD_BITS = 6;

  private final long[][] shards = new long[1 << SHARD_BITS][4];
  private final int[] sizes = new int[1 << SHARD_BITS];

  /** Whether the key is new. */
  public boolean add(String key) {
    return add(MurmurHash3.hash128x64(key.getBytes(UTF_8))[0]);
  }

  /** Whether the hash is new. */
  public boolean add(long any) {
    // Zero marks a free slot.
    long hash = any == 0 ? 1 : any;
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

  public long size() {
    return Arrays.stream(sizes).asLongStream().sum();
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
