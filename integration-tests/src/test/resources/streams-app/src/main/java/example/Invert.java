package example;

import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.streams.JellyStreams;
import java.util.Map;
import java.util.Properties;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;

/** Swaps subjects and objects. Arguments: broker, input topic, output topic. */
public final class Invert {
  public static void main(String[] args) {
    Properties settings =
        JellyStreams.configure(
            Map.of(
                "bootstrap.servers", args[0],
                "application.id", args[1] + "-inverter",
                "jelly.tables.topic", "jelly-tables"));
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(args[1], Consumed.with(Serdes.String(), JellySerdes.batch(settings)))
        .mapValues(batch -> batch.withQuads(batch.quads().stream().map(Invert::invert).toList()))
        .to(args[2], JellyStreams.produced(Serdes.String(), JellySerdes.batch(settings)));
    new KafkaStreams(builder.build(), settings).start();
  }

  private static Quad invert(Quad quad) {
    return Quad.create(quad.getGraph(), quad.getObject(), quad.getPredicate(), quad.getSubject());
  }
}
