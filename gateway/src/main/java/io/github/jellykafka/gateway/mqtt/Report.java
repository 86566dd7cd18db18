package io.github.jellykafka.gateway.mqtt;

import com.google.gson.JsonObject;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What the error topic is told of a refused message.
 *
 * @param summary all but the payload
 * @param forms ever shorter, for brokers that limit the size
 */
record Report(String summary, List<Buffer> forms) {
  private static final int QUOTED_BYTES = 64 << 10;
  private static final int BRIEF_CHARACTERS = 60;

  static Report of(String topic, String error, Buffer payload, boolean quoted) {
    List<Buffer> forms = new ArrayList<>();
    JsonObject summary = json(topic, error, payload);
    if (quoted && payload.length() <= QUOTED_BYTES) {
      JsonObject whole = summary.deepCopy();
      whole.addProperty("payload", Base64.getEncoder().encodeToString(payload.getBytes()));
      forms.add(Buffer.buffer(whole.toString()));
    }
    forms.add(Buffer.buffer(summary.toString()));
    forms.add(Buffer.buffer(json(brief(topic), brief(error), payload).toString()));
    return new Report(summary.toString(), forms);
  }

  /** The longest form within this size, or else the shortest. */
  Buffer within(int bytes) {
    return forms.stream().filter(form -> form.length() <= bytes).findFirst().orElse(shortest());
  }

  Buffer shortest() {
    return forms.get(forms.size() - 1);
  }

  private static JsonObject json(String topic, String error, Buffer payload) {
    JsonObject json = new JsonObject();
    json.addProperty("topic", topic);
    json.addProperty("error", error);
    json.addProperty("bytes", payload.length());
    return json;
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(text, BRIEF_CHARACTERS);
  }
}
