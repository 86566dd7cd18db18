package io.github.jellykafka.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Trig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Blank nodes in Jelly without our mark, which a table keeps undecoded and reads many times. */
class ForeignBlankNodesTest {
  private static final byte[] ONE = foreign("_:b0 :value 1 ; :about <<( _:b0 :p _:b1 )>> .");
  private static final byte[] TWO = foreign("_:b0 :value 2 ; :about <<( _:b0 :p _:b1 )>> .");

  static Stream<JellySerde<?>> serdes() {
    return Stream.of(
        JellySerdes.batch(),
        JellySerdes.batch(Map.of()),
        JellySerdes.graph(),
        JellySerdes.dataset(Map.of()));
  }

  @ParameterizedTest
  @MethodSource("serdes")
  <T> void equalBytesGiveEqualNodesAndOtherBytesShareNone(JellySerde<T> serde) {
    Function<byte[], RdfBatch> read =
        record -> serde.toBatch(serde.deserializer().deserialize("rows", record));

    assertThat(read.apply(ONE)).isEqualTo(read.apply(ONE.clone()));
    assertThat(subject(read.apply(ONE))).isNotEqualTo(subject(read.apply(TWO)));
  }

  /** A foreign-key join compares these bytes: of a row as it arrived, and as it was restored. */
  @ParameterizedTest
  @MethodSource("serdes")
  <T> void aRowIsWrittenAlikeFromItsTopicFromAStoreAndByAnotherInstance(JellySerde<T> serde) {
    byte[] arrived = rewritten(serde, "rows", ONE);

    assertThat(rewritten(serde, "app-rows-changelog", ONE.clone())).isEqualTo(arrived);
    assertThat(rewritten(serde, "rows", arrived)).isEqualTo(arrived);
    assertThat(subject(new JellyDeserializer().deserialize("rows", arrived)))
        .isEqualTo(subject(JellySerdes.batch().deserializer().deserialize("rows", ONE)));
  }

  @Test
  void aPositionStillNamesThemAsItDoesForSinks() {
    RdfBatch read = JellySerdes.batch().deserializer().deserialize("topic", ONE);

    assertThat(read.anchoredAt("topic", 1, 2))
        .isEqualTo(new JellyDeserializer().deserialize("topic", ONE).anchoredAt("topic", 1, 2))
        .isNotEqualTo(read.anchoredAt("topic", 1, 3));
    assertThat(subject(read.anchoredAt("topic", 1, 2)).getBlankNodeLabel())
        .startsWith("Dd455yEgR0hb");
  }

  @Test
  void aPlainConsumerKeepsEqualMessagesApartButNotEqualKeys() {
    JellyDeserializer values = new JellyDeserializer(Map.of());
    JellyDeserializer keys = new JellyDeserializer();
    keys.configure(Map.of(), true);

    assertThat(values.deserialize("t", ONE)).isNotEqualTo(values.deserialize("t", ONE));
    assertThat(keys.deserialize("t", ONE)).isEqualTo(keys.deserialize("t", ONE));
  }

  private static <T> byte[] rewritten(JellySerde<T> serde, String topic, byte[] record) {
    return serde.serializer().serialize(topic, serde.deserializer().deserialize(topic, record));
  }

  private static Node subject(RdfBatch batch) {
    return batch.quads().get(0).getSubject();
  }

  private static byte[] foreign(String trig) {
    return new FrameEncoder(JellyOptions.rows()).encode(Trig.batch(trig)).get(0);
  }
}
