package io.github.jellykafka.console;

import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.serde.JellySerializer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.tools.api.RecordReader;

/**
 * Sends standard input, one RDF document, as Jelly records: {@code kafka-console-producer.sh
 * --line-reader} this class. A record is sent when it is full or the input goes quiet.
 */
public final class RdfReader implements RecordReader {
  private static final int BATCHES_AHEAD = 4;

  private final JellySerializer serializer = new JellySerializer();

  /** Parsers push and the console producer pulls, so a thread parses. Empty marks the end. */
  private final BlockingQueue<Supplier<Optional<Piece>>> parsed =
      new ArrayBlockingQueue<>(BATCHES_AHEAD);

  private ConsoleConfig config = new ConsoleConfig(Map.of());
  private String topic = "";

  @Override
  public void configure(Map<String, ?> properties) {
    config = new ConsoleConfig(properties);
    topic = Objects.requireNonNull(properties.get("topic"), "The reader needs a topic").toString();
    serializer.configure(properties, false);
  }

  @Override
  public Iterator<ProducerRecord<byte[], byte[]>> readRecords(InputStream in) {
    RdfInput input = RdfInput.of(config.syntax()).withBase(config.base());
    Thread parser = new Thread(() -> parse(input, in), "rdf-reader");
    parser.setDaemon(true);
    parser.start();
    return Stream.generate(this::take)
        .takeWhile(Optional::isPresent)
        .map(piece -> piece.get().toProducerRecord(topic, serializer))
        .iterator();
  }

  @Override
  public void close() {
    serializer.close();
  }

  private void parse(RdfInput input, InputStream in) {
    RecordCutter cutter =
        new RecordCutter(config.recordLimits(), null, piece -> put(() -> Optional.of(piece)));
    try {
      input.parse("standard input", new LiveInput(in, cutter::flush), cutter);
      cutter.flush();
      put(Optional::empty);
    } catch (IOException | RuntimeException | Error e) {
      // Whatever ends this thread must reach the other, which would otherwise wait for ever.
      put(
          () -> {
            throw new KafkaException(e.getMessage(), e);
          });
    }
  }

  private void put(Supplier<Optional<Piece>> outcome) {
    try {
      parsed.put(outcome);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private Optional<Piece> take() {
    try {
      return parsed.take().get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
