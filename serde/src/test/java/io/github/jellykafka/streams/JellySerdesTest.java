package io.github.jellykafka.streams;

import static io.github.jellykafka.streams.Driver.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Trig;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class JellySerdesTest {
  private static final RdfBatch GRAPHS =
      Trig.batch(":a :p 'x'@en--ltr . :g { :a :p <<( _:b :p 1 )>> } _:g { _:b :p 2 }");

  @Test
  void equalValuesHaveEqualBytesHoweverTheyWereBuiltAndWhateverCameBefore() {
    Map<?, ?> settings = Driver.settings(Map.of());
    assertStable(JellySerdes.graph(settings), RdfBatch::toGraph, reading(1));
    assertStable(JellySerdes.dataset(settings), RdfBatch::toDataset, GRAPHS);
  }

  @Test
  void nullStaysNull() {
    for (JellySerde<?> serde :
        List.of(JellySerdes.batch(), JellySerdes.graph(), JellySerdes.dataset())) {
      assertThat(serde.serializer().serialize("t", null)).isNull();
      assertThat(serde.deserializer().deserialize("t", null)).isNull();
    }
  }

  @Test
  void aGraphRefusesNamedGraphsRatherThanLosingThem() {
    byte[] record = JellySerdes.batch().serializer().serialize("t", GRAPHS);
    assertThatThrownBy(() -> JellySerdes.graph().deserializer().deserialize("t", record))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("Topic t")
        .hasMessageContaining("read it as a dataset");
    assertThat(JellySerdes.dataset().deserializer().deserialize("t", record).stream())
        .containsExactlyInAnyOrderElementsOf(GRAPHS.quads());
  }

  private static <T> void assertStable(
      JellySerde<T> serde, Function<RdfBatch, T> wrap, RdfBatch batch) {
    byte[] first = serde.serializer().serialize("t", wrap.apply(batch));
    Random random = new Random(1);
    List<Quad> quads = new ArrayList<>(batch.quads());
    for (int n = 0; n < 150; n++) {
      serde.serializer().serialize("t", wrap.apply(reading(n)));
      Collections.shuffle(quads, random);
      assertThat(serde.serializer().serialize("t", wrap.apply(batch.withQuads(quads))))
          .isEqualTo(first);
    }
    assertThat(serde.serializer().serialize("u", serde.deserializer().deserialize("t", first)))
        .isEqualTo(first);
  }
}
