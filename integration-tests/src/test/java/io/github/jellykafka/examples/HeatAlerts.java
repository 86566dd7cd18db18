package io.github.jellykafka.examples;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Construct;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.functions.VocabularyFilter;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.streams.JellyStreams;
import io.github.jellykafka.streams.PredicateTimestampExtractor;
import io.github.jellykafka.streams.RdfFunctions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.TimeWindows;

/** Gathers, for each sensor and minute, the observations above 30 degrees. */
public final class HeatAlerts {
  private static final String SOSA = "http://www.w3.org/ns/sosa/";
  private static final String HOT =
      """
      PREFIX sosa: <http://www.w3.org/ns/sosa/>
      CONSTRUCT { ?sensor <http://example.org/tooHotAt> ?time }
      WHERE {
        [] sosa:madeBySensor ?sensor ; sosa:resultTime ?time ; sosa:hasSimpleResult ?degrees
        FILTER (?degrees > 30)
      }
      """;

  private HeatAlerts() {}

  /** Takes the brokers' address. */
  public static void main(String[] arguments) {
    Properties config =
        JellyStreams.configure(
            Map.of(
                "application.id", "heat-alerts",
                "bootstrap.servers", arguments[0],
                "processing.guarantee", "exactly_once_v2",
                "jelly.tables.topic", "jelly-tables"));
    KafkaStreams streams = new KafkaStreams(topology(config), config);
    Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    streams.start();
  }

  public static Topology topology(Properties config) {
    JellySerde<RdfBatch> rdf = JellySerdes.batch(config);
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(
            "observations",
            Consumed.with(Serdes.String(), rdf)
                .withTimestampExtractor(new PredicateTimestampExtractor(SOSA + "resultTime")))
        .filter(RdfFunctions.keep(new VocabularyFilter(SOSA)))
        .mapValues(RdfFunctions.rewrite(new Construct(HOT)))
        .filter((key, alerts) -> alerts != null && alerts.size() > 0)
        .flatMap(RdfFunctions.splitBy(Grouping.SUBJECT))
        .groupByKey()
        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofMinutes(1), Duration.ofHours(1)))
        .reduce(HeatAlerts::join)
        .toStream((sensorAndMinute, alerts) -> sensorAndMinute.key())
        .to("heat-alerts", JellyStreams.produced(Serdes.String(), rdf));
    return builder.build();
  }

  private static RdfBatch join(RdfBatch earlier, RdfBatch later) {
    return RdfBatch.concat(List.of(earlier, later));
  }
}
