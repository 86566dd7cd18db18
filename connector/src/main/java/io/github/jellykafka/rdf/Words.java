package io.github.jellykafka.rdf;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads bytes eight at a time. Arrays must have that many to spare after the part in use. */
final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** The first index of an ASCII character, or {@code to} if it is not there. */
  static int indexOf(byte[] bytes, int from, int to, char wanted) {
    long pattern = wanted * LOW_BITS;
    for (int i = from; i < to; i += Long.BYTES) {
      long difference = at(bytes, i) ^ pattern;
      long zeros = (difference - LOW_BITS) & ~difference & HIGH_BITS;
      if (zeros != 0) {
        return Math.min(to, i + (Long.numberOfTrailingZeros(zeros) >>> 3));
      }
    }
    return to;
  }
}
