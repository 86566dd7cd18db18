package io.github.jellykafka.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.functions.Trig;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class ContentTypeInterceptorTest {
  @Test
  void jellyKeepsOnlyItsOwnMediaType() {
    for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
      for (RdfBatch batch :
          List.of(Trig.batch(":s :p 1 ."), Trig.batch("_:s :p 1 ."), RdfBatch.of(List.of()))) {
        byte[] jelly = new RecordEncoder(options).encode(batch);
        assertThat(keepsHeader("text/turtle", jelly)).isFalse();
        assertThat(keepsHeader("application/x-jelly-rdf", jelly)).isTrue();
      }
    }
  }

  @Test
  void otherValuesKeepTheirs() {
    byte[] nestedProtobuf = {10, 4, 10, 2, 8, 1};
    byte[] textThatIsAnEmptyFrame = "x1".getBytes(UTF_8);
    byte[] turtle = "\n\n<a:s> <a:p> 1 .".getBytes(UTF_8);
    for (byte[] value :
        new byte[][] {nestedProtobuf, textThatIsAnEmptyFrame, turtle, new byte[0], null}) {
      assertThat(keepsHeader("some/type", value)).isTrue();
    }
  }

  @Test
  void theApplicationsOwnInterceptorsStay() {
    String ours = ContentTypeInterceptor.class.getName();
    for (Map<String, ?> settings :
        List.of(
            Map.of("interceptor.classes", "java.lang.String"),
            Map.of("producer.interceptor.classes", List.of(String.class)))) {
      Properties twice = JellyStreams.configure(JellyStreams.configure(settings));
      assertThat(twice).containsEntry("producer.interceptor.classes", "java.lang.String," + ours);
    }
  }

  private static boolean keepsHeader(String mediaType, byte[] value) {
    ProducerRecord<Object, Object> record = new ProducerRecord<>("t", value);
    record.headers().add("Content-Type", mediaType.getBytes(UTF_8));
    return new ContentTypeInterceptor().onSend(record).headers().iterator().hasNext();
  }
}
