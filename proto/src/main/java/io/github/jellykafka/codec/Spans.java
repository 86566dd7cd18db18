package io.github.jellykafka.codec;

/** The ranges of the input that a repeated field takes, and a cursor over them. It is reused. */
final class Spans {
  private final IntList ranges = new IntList();

  /** The index after the present range. */
  private int next;

  void clear() {
    ranges.clear();
    next = 0;
  }

  /** Notes the field that the input is at and those of its tag that follow, and moves past them. */
  void add(int tag, WireInput in) {
    in.spans(tag, ranges);
  }

  int count() {
    return ranges.size() / 2;
  }

  /** Moves to the next range; false if there is none. */
  boolean advance() {
    if (next == ranges.size()) {
      return false;
    }
    next += 2;
    return true;
  }

  int from() {
    return ranges.get(next - 2);
  }

  int to() {
    return ranges.get(next - 1);
  }
}
