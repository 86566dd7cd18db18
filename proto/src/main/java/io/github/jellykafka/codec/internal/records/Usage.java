package io.github.jellykafka.codec.internal.records;

import java.util.BitSet;

/** How a sample of records uses one IRI, prefix, name or datatype. */
final class Usage {
  final String text;

  /** Its place among the others, by first use. */
  final int order;

  /** The indexes of the records that use it. */
  final BitSet records = new BitSet();

  int uses;

  /** Whether it is a predicate or datatype: vocabulary, not data. */
  boolean predicate;

  /** Bytes that sharing it saves in each record that uses it. */
  int saving;

  Usage(String text, int order) {
    this.order = order;
    this.text = text;
    this.saving = cost();
  }

  /** About the bytes that its entry takes. */
  int cost() {
    return cost(text);
  }

  static int cost(String entry) {
    return entry.length() + 2;
  }

  /** Bytes saved in the sample for each byte of its entry. */
  double worth() {
    return (double) records.cardinality() * saving / cost();
  }

  /**
   * Whether it is likely to recur. A subject or timestamp is often in a few neighbouring records
   * and then never again, so only a predicate may be confined to a small part of the sample.
   */
  boolean lasting(int sampled) {
    int span = records.length() - 1 - records.nextSetBit(0);
    return span > 0 && (predicate || span > sampled / 4);
  }
}
