package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Types;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.streams.JellyStreams;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;

/** A running Streams application that reads records, drops their {@code rdf:type}s and writes. */
final class FilterApplication implements AutoCloseable {

  /**
   * Marks the end. It is never dropped, and it fills a batch, so that the producer won't linger.
   */
  private static final RdfBatch LAST =
      RdfBatch.of(
          List.of(
              Quad.create(
                  Quad.defaultGraphIRI,
                  Types.PREDICATE,
                  RDF.Nodes.value,
                  NodeFactory.createLiteralString("x".repeat(Pipe.BATCH_BYTES)))));

  private final Contender contender;
  private final Testbed testbed;
  private final String input;
  private final String target;
  private final Stopwatch stopwatch = new Stopwatch();
  private final KafkaProducer<byte[], byte[]> feeder;
  private final Tap output;
  private final KafkaStreams streams;

  /** What feeds the input and checks the output. Jelly-JVM's topology uses that format too. */
  private record Ends(Format.Writer writer, Format.Reader reader) {
    Ends(Format format) {
      this(format.writer(), format.reader());
    }
  }

  private volatile Ends outside;
  private volatile Ends inside;

  /** Starts the application: ours with shared tables, or else one with this format as its serde. */
  FilterApplication(Setting setting, Testbed testbed, Contender contender, Format format)
      throws IOException {
    this.contender = contender;
    this.testbed = testbed;
    outside = new Ends(format);
    inside = new Ends(format);
    input = testbed.newTopic();
    target = testbed.newTopic();
    Map<String, Object> settings = testbed.settings(Pipe.BULK);
    settings.put("application.id", input);
    settings.put("state.dir", setting.folder("streams").toString());
    settings.put("consumer.isolation.level", "read_committed");
    settings.put("producer.interceptor.classes", Stopwatch.Interceptor.class.getName());
    settings.put(Stopwatch.SETTING, stopwatch);
    StreamsBuilder builder = new StreamsBuilder();
    if (isOurs()) {
      JellySerde<RdfBatch> serde = JellySerdes.batch(settings);
      Function<RdfBatch, RdfBatch> dropTypes =
          contender == Contender.BATCHES
              ? Types::dropFromBatch
              : batch -> Types.dropFromQuads(batch.quads());
      filter(builder, serde, dropTypes).to(target, JellyStreams.produced(Serdes.String(), serde));
    } else {
      Serde<List<Quad>> in =
          Serdes.serdeFrom((topic, quads) -> null, (topic, value) -> inside.reader().read(value));
      Serde<RdfBatch> out =
          Serdes.serdeFrom((topic, batch) -> inside.writer().write(batch), (topic, value) -> null);
      filter(builder, in, Types::dropFromQuads).to(target, Produced.with(Serdes.String(), out));
    }
    streams = new KafkaStreams(builder.build(), JellyStreams.configure(settings));
    streams.start();

    Map<String, Object> feeding = testbed.settings(Pipe.BULK);
    feeding.put("transactional.id", input);
    feeding.put("retry.backoff.ms", 5);
    feeder = testbed.producer(feeding);
    feeder.initTransactions();
    output = new Tap(testbed, target);
  }

  private <V> KStream<String, RdfBatch> filter(
      StreamsBuilder builder, Serde<V> serde, Function<V, RdfBatch> dropTypes) {
    return builder.stream(input, Consumed.with(Serdes.String(), serde))
        .peek((key, value) -> stopwatch.processing())
        .mapValues(dropTypes::apply)
        .filter((key, batch) -> batch.size() > 0);
  }

  private boolean isOurs() {
    return contender == Contender.BATCHES || contender == Contender.SHARED;
  }

  Contender contender() {
    return contender;
  }

  /** Changes to Jelly-JVM's best setup for the next dataset or record size. Ours just goes on. */
  void tune(Format format) {
    if (!isOurs()) {
      outside = new Ends(format);
      inside = new Ends(format);
    }
  }

  /**
   * Has the application process these records, checks its output and returns the nanoseconds. They
   * are written in one transaction, so it finds them all waiting and shares the cores with no
   * feeder.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a send has.
  long process(List<RdfBatch> records) {
    List<RdfBatch> fed = new ArrayList<>(records);
    fed.add(LAST);
    List<RdfBatch> expected =
        fed.stream()
            .map(batch -> Types.dropFromQuads(batch.quads()))
            .filter(it -> it.size() > 0)
            .toList();
    stopwatch.expect(expected.size());
    feeder.beginTransaction();
    for (RdfBatch batch : fed) {
      feeder.send(new ProducerRecord<>(input, outside.writer().write(batch)));
    }
    feeder.commitTransaction();
    long nanos = stopwatch.await();
    output.check(contender, outside.reader(), expected);
    return nanos;
  }

  @Override
  public void close() {
    feeder.close(Duration.ZERO);
    output.close();
    streams.close();
    testbed.delete(input);
    testbed.delete(target);
  }
}
