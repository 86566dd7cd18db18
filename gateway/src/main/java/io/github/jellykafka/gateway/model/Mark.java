package io.github.jellykafka.gateway.model;

import com.google.gson.JsonObject;
import io.github.jellykafka.codec.RdfBatch;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What follows an item's statements, in every format: a client that has the mark has the whole
 * item. A mark with no statements before it reports progress, or the end of the stream.
 *
 * @param fields in the order in which they are written
 * @param id from which a client that has the mark resumes, if that is known
 */
public record Mark(Map<String, String> fields, @Nullable String id) {
  public static final RdfBatch NO_STATEMENTS = RdfBatch.of(List.of());

  public static Mark of(Item item, Position id) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("id", id.toString());
    fields.put("timestamp", Instant.ofEpochMilli(item.timestamp()).toString());
    fields.put("source", item.shownSource());
    if (item.error() != null) {
      fields.put("error", item.error());
    }
    return new Mark(fields, fields.get("id"));
  }

  /** Says that the client has everything before this position. */
  public static Mark progress(Position id) {
    return new Mark(Map.of("id", id.toString()), id.toString());
  }

  /** Says why the stream ends. It is no item, so the id is not among its fields. */
  public static Mark end(Refusal refusal, @Nullable Position reached) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("error", refusal.getMessage());
    fields.put("status", Integer.toString(refusal.reason().status()));
    return new Mark(fields, reached == null ? null : reached.toString());
  }

  public boolean isError() {
    return fields.containsKey("error");
  }

  public boolean isProgress() {
    return fields.size() == 1;
  }

  /** A JSON object on one line. */
  public String json() {
    JsonObject json = new JsonObject();
    fields.forEach(json::addProperty);
    return json.toString();
  }
}
