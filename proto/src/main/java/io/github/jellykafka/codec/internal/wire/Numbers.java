package io.github.jellykafka.codec.internal.wire;

/** Reads a repeated number field where it lies in the input, packed or not. It is reused. */
public final class Numbers {
  private final WireInput in;

  /** The field in one piece, if it came in several. Few writers make those. */
  private final WireOutput joined = new WireOutput(0);

  private boolean inPieces;

  private int at;
  private int end;

  public Numbers(WireInput in) {
    this.in = in;
  }

  public void clear() {
    at = 0;
    end = 0;
    inPieces = false;
  }

  /** Notes the piece that the input is at, and moves past it. */
  public void add(int tag) {
    int from = in.position();
    if ((tag & 7) == Tags.VARINT) {
      in.varint();
    } else {
      from = in.span();
    }
    int to = in.position();
    // With this known, reading a number needs no check for the end.
    if (to > from && in.buffer()[to - 1] < 0) {
      throw in.damaged("The data ends inside a number");
    }
    if (end == 0) {

      at = from;
      end = to;
    } else {
      join(from, to);
    }
  }

  public boolean more() {
    return at < end;
  }

  /** At least as many as the numbers that are left. */
  public int bytesLeft() {
    return end - at;
  }

  /** The next number's low 32 bits, once {@link #more} has promised one. */
  public int next() {
    byte[] bytes = bytes();
    long value = 0;
    for (int shift = 0; shift < WireInput.MOST_VARINT_BITS; shift += 7) {
      byte next = bytes[at++];
      value |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        return (int) value;
      }
    }
    throw in.damaged("A number is longer than ten bytes");
  }

  /** Reads up to so many numbers into the start of an array, and returns how many. */
  public int read(int[] into, int most) {
    int count = readShort(into, 0, most);
    while (more() && count < most) {
      into[count] = next();
      count = readShort(into, count + 1, most);
    }
    return count;
  }

  /** Reads the numbers that are left, and returns how many they were. */
  public int skipAll() {
    int count = 0;
    for (; more(); count++) {
      next();
    }
    return count;
  }

  /** Stops at a number of over two bytes. A loop without calls keeps all it needs in registers. */
  private int readShort(int[] into, int from, int to) {
    byte[] bytes = bytes();
    int position = at;
    int limit = end;
    int index = from;
    while (position < limit && index < to) {
      int value = bytes[position++];
      if (value < 0) {
        int second = bytes[position++];
        if (second < 0) {
          position -= 2;
          break;
        }
        value = (value & 0x7F) | second << 7;
      }
      into[index++] = value;
    }
    at = position;
    return index;
  }

  private byte[] bytes() {
    return inPieces ? joined.buffer() : in.buffer();
  }

  private void join(int from, int to) {
    if (!inPieces) {
      inPieces = true;
      joined.clear();
      joined.raw(in.buffer(), at, end - at);
      at = 0;
    }
    joined.raw(in.buffer(), from, to - from);

    end = joined.size();
  }
}
