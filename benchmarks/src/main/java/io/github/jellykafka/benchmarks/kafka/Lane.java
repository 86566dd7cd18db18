package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * One contender's stream through a {@link Pipe}. Its writer and readers keep their state from round
 * to round.
 *
 * @param receiver what the consumer does with a record; returns the number of its statements
 * @param checker a second reader, which compares every statement after the clock has stopped
 */
public record Lane<T>(
    T contender,
    Format.Writer writer,
    ToIntFunction<ConsumerRecord<byte[], byte[]>> receiver,
    Format.Reader checker) {

  /** A lane whose consumer takes each batch as it is decoded and checked, and makes no nodes. */
  static Lane<Contender> onBatches(Format format, Function<byte[], RdfBatch> reader) {
    return new Lane<>(
        Contender.BATCHES,
        format.writer(),
        record -> reader.apply(record.value()).size(),
        format.reader());
  }

  /** A lane whose consumer builds every quad. */
  static Lane<Contender> of(Contender contender, Format format) {
    Format.Reader reader = format.reader();
    return new Lane<>(
        contender,
        format.writer(),
        record -> Arrival.touch(reader.read(record.value())),
        format.reader());
  }
}
