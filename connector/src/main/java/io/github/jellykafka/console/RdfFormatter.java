package io.github.jellykafka.console;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfOutput;
import java.io.PrintStream;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.MessageFormatter;

/** Prints records as RDF: {@code kafka-console-consumer.sh --formatter} this class. */
public final class RdfFormatter implements MessageFormatter {
  private ConsoleConfig config = new ConsoleConfig(Map.of());
  private TopicDecoder decoder = new TopicDecoder(Map.of(), false);

  @Override
  public void configure(Map<String, ?> properties) {
    config = new ConsoleConfig(properties);
    decoder.close();
    decoder = new TopicDecoder(properties, false);
  }

  @Override
  public void writeTo(ConsumerRecord<byte[], byte[]> record, PrintStream output) {
    String position = "partition " + record.partition() + ", offset " + record.offset();
    byte[] document;
    try {
      RdfBatch batch = decoder.decode(record);
      document = batch == null ? new byte[0] : RdfOutput.toBytes(config.syntax(), batch);
    } catch (RuntimeException e) {
      throw new KafkaException("Cannot print " + position + ": " + e.getMessage(), e);
    }
    if (config.printsPosition()) {
      output.println("# " + position + (record.value() == null ? ": tombstone" : ""));
    }
    // As bytes: RDF is UTF-8 whatever the terminal's charset is.
    output.writeBytes(document);
  }

  @Override
  public void close() {
    decoder.close();
  }
}
