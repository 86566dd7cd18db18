package io.github.jellykafka.codec.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;

/** Reads and hashes byte ranges eight bytes at a time. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Random, so that no input is slow everywhere. No output depends on a hash. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long OTHER_SEED = ThreadLocalRandom.current().nextLong();

  /** For 0 to 8 bytes, the bits that they take. */
  private static final long[] MASKS =
      LongStream.rangeClosed(0, Long.BYTES)
          .map(n -> n == Long.BYTES ? -1 : (1L << (Byte.SIZE * n)) - 1)
          .toArray();

  private static final int SHORT_BYTES = 4 * Long.BYTES;

  private Bytes() {}

  /** Up to eight bytes as a number, low byte first. */
  public static long word(byte[] bytes, int from, int length) {
    if (from <= bytes.length - Long.BYTES) {
      return word(bytes, from) & MASKS[Math.max(0, Math.min(length, Long.BYTES))];
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[from + i] & 0xFF);
    }
    return word;
  }

  /** Eight bytes as a number, low byte first. */
  public static long word(byte[] bytes, int from) {
    return (long) WORDS.get(bytes, from);
  }

  /**
   * Copies a range, and may overwrite bytes that follow it in the target. All short ranges are
   * copied as if they had one length, since the JDK's copy branches on it, unforeseeably.
   */
  public static void copyLoosely(byte[] source, int from, byte[] target, int at, int length) {
    if (length <= SHORT_BYTES
        && from <= source.length - SHORT_BYTES
        && at <= target.length - SHORT_BYTES) {
      for (int i = 0; i < SHORT_BYTES; i += Long.BYTES) {
        WORDS.set(target, at + i, word(source, from + i));
      }
    } else {
      System.arraycopy(source, from, target, at, length);
    }
  }

  public static int hash(byte[] bytes, int from, int to) {
    long hash = SEED + (to - from);
    int at = from;
    for (; to - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
      hash = mix(hash ^ word(bytes, at), OTHER_SEED ^ word(bytes, at + Long.BYTES));
    }
    if (to - at > Long.BYTES) {
      hash ^= word(bytes, at);
    }
    return (int) mix(hash, OTHER_SEED ^ tail(bytes, from, to));
  }

  /** A hash of a range's length, its first eight bytes and its last sixteen. */
  public static int hashOfEnds(byte[] bytes, int from, int to) {
    long start = SEED + (to - from) + word(bytes, from, to - from);
    long middle = word(bytes, Math.max(from, to - 2 * Long.BYTES), to - from);
    return (int) mix(start + 31 * middle, OTHER_SEED ^ tail(bytes, from, to));
  }

  /** Whether two ranges of one length hold the same bytes. Faster than the JDK's on short ones. */
  public static boolean equal(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
    if (length > 2 * Long.BYTES) {
      return Arrays.equals(a, aFrom, aFrom + length, b, bFrom, bFrom + length);
    }
    long differences = tail(a, aFrom, aFrom + length) ^ tail(b, bFrom, bFrom + length);
    differences |= word(a, aFrom, length) ^ word(b, bFrom, length);
    return differences == 0;
  }

  /** The last eight bytes of a range, or all of a shorter one, in the high bytes of a number. */
  private static long tail(byte[] bytes, int from, int to) {
    int length = Math.min(to - from, Long.BYTES);
    if (to >= Long.BYTES) {
      return word(bytes, to - Long.BYTES) & ~MASKS[Long.BYTES - length];
    }
    return word(bytes, from, length) << (Long.SIZE - Byte.SIZE * length);
  }

  private static long mix(long first, long second) {
    return Math.multiplyHigh(first, second) ^ (first * second);
  }
}
