package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.RdfValues;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * What the sink keeps of the records that it has taken from a partition, in order to know them when
 * they come again. It is stored, so fingerprints never change their meaning.
 *
 * @param first the fingerprint of the first record
 * @param last the fingerprint of the last
 * @param sum the sum of all the fingerprints
 */
record Trail(long records, long firstOffset, long first, long last, long sum) {
  static final Trail EMPTY = new Trail(0, 0, 0, 0, 0);

  /** An odd number with no pattern in its bits, which spreads a timestamp over all 64. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** It depends on the record's offset, its timestamp and the bytes of its value. */
  static long fingerprint(SinkRecord record) {
    long timestamp = Objects.requireNonNullElse(record.timestamp(), -1L);
    return (RdfValues.checksumOf(record) + timestamp * SPREAD)
        * (2 * record.originalKafkaOffset() + 1);
  }

  /**
   * @throws IllegalArgumentException if it is not the {@link #text} of a trail
   */
  static Trail parse(String text) {
    long[] numbers = Stream.of(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    if (numbers.length != 5) {
      throw new IllegalArgumentException("Not five numbers: " + text);
    }
    return new Trail(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
  }

  Trail followedBy(SinkRecord record) {
    long print = fingerprint(record);
    return isEmpty()
        ? new Trail(1, record.originalKafkaOffset(), print, print, print)
        : new Trail(records + 1, firstOffset, first, print, sum + print);
  }

  boolean isEmpty() {
    return records == 0;
  }

  String text() {
    return records + " " + firstOffset + " " + first + " " + last + " " + sum;
  }
}
