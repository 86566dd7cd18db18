package io.github.jellykafka.codec;

/** Reads a repeated number field where it lies in the input, packed or not. It is reused. */
final class Numbers {
  private final WireInput in;

  /** The ranges of the pieces after the first, which few writers make. */
  private final IntList later = new IntList();

  private int laterLeft;
  private int at;
  private int end;
  private int taken;

  Numbers(WireInput in) {
    this.in = in;
  }

  void clear() {
    at = 0;
    end = 0;
    taken = 0;
    laterLeft = 0;
  }

  /** Notes the piece that the input is at, and moves past it. */
  void add(int tag) {
    int from = in.position();
    if ((tag & 7) == Tags.VARINT) {
      in.varint();
    } else {
      from = in.span();
    }
    if (at == end) {
      at = from;
      end = in.position();
    } else if (from < in.position()) {
      addLater(from, in.position());
    }
  }

  boolean more() {
    return at < end || (laterLeft > 0 && nextPiece());
  }

  /** The next number, once {@link #more} has promised one. It may move the input. */
  int next() {
    byte[] bytes = in.buffer();
    int value = bytes[at++];
    taken++;
    if (value >= 0) {
      return value;
    }
    return at < end && bytes[at] >= 0 ? (value & 0x7F) | bytes[at++] << 7 : longNumber();
  }

  /** How many numbers there are in all. None is left afterwards. */
  int count() {
    while (more()) {
      next();
    }
    return taken;
  }

  private void addLater(int from, int to) {
    if (laterLeft == 0) {
      later.clear();
    }
    later.add(from);
    later.add(to);
    laterLeft += 2;
  }

  private boolean nextPiece() {
    at = later.get(later.size() - laterLeft--);
    end = later.get(later.size() - laterLeft--);
    return true;
  }

  private int longNumber() {
    in.seek(at - 1, end);
    int value = in.varint();
    at = in.position();
    return value;
  }
}
