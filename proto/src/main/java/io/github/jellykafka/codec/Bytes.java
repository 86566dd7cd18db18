package io.github.jellykafka.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;

/** Reads and hashes byte ranges eight bytes at a time. */
final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Random, so that no input is slow everywhere. No output depends on a hash. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** For 0 to 8 bytes, the bits that they take. */
  private static final long[] MASKS =
      LongStream.rangeClosed(0, Long.BYTES)
          .map(n -> n == Long.BYTES ? -1 : (1L << (Byte.SIZE * n)) - 1)
          .toArray();

  private Bytes() {}

  /** Up to eight bytes as a number, low byte first. */
  static long word(byte[] bytes, int from, int length) {
    if (from <= bytes.length - Long.BYTES) {
      return (long) WORDS.get(bytes, from) & MASKS[Math.max(0, Math.min(length, Long.BYTES))];
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[from + i] & 0xFF);
    }
    return word;
  }

  static int hash(byte[] bytes, int from, int to) {
    long hash = SEED + (to - from);
    int at = from;
    for (; to - at > Long.BYTES; at += Long.BYTES) {
      hash = mix(hash, (long) WORDS.get(bytes, at));
    }
    return (int) mix(hash, word(bytes, at, to - at));
  }

  static long mix(long hash, long word) {
    long input = hash ^ word;
    return Math.multiplyHigh(input, MIX) ^ (input * MIX);
  }
}
