package io.github.jellykafka.codec;

/** What the codec refuses. The encoder never writes a record that the decoder would refuse. */
public final class Limits {
  /** Entries in the name table. */
  public static final int NAMES = 16_384;

  /** Entries in the prefix table. */
  public static final int PREFIXES = 4_096;

  /** Entries in the datatype table. */
  public static final int DATATYPES = 256;

  /** Bytes in one frame, and in one lookup table. */
  public static final int FRAME_BYTES = 256 << 20;

  /** Triple terms inside one another. */
  public static final int NESTING = 64;

  /** Characters in an integer or decimal, whose value takes Jena quadratic time to compute. */
  public static final int NUMBER_LENGTH = 65_536;

  /**
   * Statements in a frame or record beyond one for each of its bytes. Only a statement that repeats
   * the one before it takes less than a byte.
   */
  public static final int REPEATS = 1 << 18;

  /** Bytes in a set of shared tables. */
  public static final int SHARED_TABLE_BYTES = 1 << 20;

  /** Longer IRIs are written whole, which keeps our frames within {@link #expansion}. */
  public static final int SPLIT_IRI_BYTES = 256;

  private Limits() {}

  /** Bytes of IRIs and labels that input of this size may build from its tables. */
  public static long expansion(int inputBytes) {
    return (32L << 20) + (long) inputBytes * SPLIT_IRI_BYTES / 2;
  }

  /** Statements that input of this size may hold. */
  public static long statements(int inputBytes) {
    return (long) inputBytes + REPEATS;
  }
}
