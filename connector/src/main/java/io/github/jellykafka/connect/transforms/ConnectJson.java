package io.github.jellykafka.connect.transforms;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.jellykafka.connect.Payloads;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import org.apache.jena.vocabulary.XSD;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Connect data as JSON. What JSON has no type for becomes a JSON-LD value with an XSD datatype. */
final class ConnectJson {
  private ConnectJson() {}

  /** A string or bytes value is JSON already. */
  static String toText(@Nullable Schema schema, Object value) {
    String text = Payloads.text(value);
    return text == null ? toJson(schema, value).toString() : text;
  }

  private static JsonElement toJson(@Nullable Schema schema, @Nullable Object value) {
    if (value instanceof Struct struct) {
      JsonObject object = new JsonObject();
      for (Field field : struct.schema().fields()) {
        // A column that is NULL is not its default.
        Object stored =
            field.schema().isOptional()
                ? struct.getWithoutDefault(field.name())
                : struct.get(field);
        object.add(field.name(), toJson(field.schema(), stored));
      }
      return object;
    }
    if (value instanceof Map<?, ?> map) {
      JsonObject object = new JsonObject();
      map.forEach((key, item) -> object.add(String.valueOf(key), toJson(items(schema), item)));
      return object;
    }
    if (value instanceof Collection<?> list) {
      JsonArray array = new JsonArray();
      list.forEach(item -> array.add(toJson(items(schema), item)));
      return array;
    }
    return value == null ? JsonNull.INSTANCE : scalar(schema, value);
  }

  @SuppressWarnings("JavaUtilDate") // It is Connect's type for times.
  private static JsonElement scalar(@Nullable Schema schema, Object value) {
    if (value instanceof String text) {
      return new JsonPrimitive(text);
    }
    if (value instanceof Boolean flag) {
      return new JsonPrimitive(flag);
    }
    if (value instanceof BigDecimal decimal) {
      return typed(decimal.toPlainString(), "decimal");
    }
    if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue())
          ? new JsonPrimitive(number)
          : typed(number.toString().replace("Infinity", "INF"), "double");
    }
    if (value instanceof java.util.Date date) {
      return time(schema == null ? null : schema.name(), Instant.ofEpochMilli(date.getTime()));
    }
    byte[] bytes = Payloads.bytes(value);
    if (bytes == null) {
      throw new DataException("A " + value.getClass().getName() + " is not Connect data");
    }
    return typed(Base64.getEncoder().encodeToString(bytes), "base64Binary");
  }

  private static JsonElement time(@Nullable String logicalType, Instant instant) {
    if (Date.LOGICAL_NAME.equals(logicalType)) {
      return typed(
          DateTimeFormatter.ISO_LOCAL_DATE.format(instant.atOffset(ZoneOffset.UTC)), "date");
    }
    if (Time.LOGICAL_NAME.equals(logicalType)) {
      return typed(
          DateTimeFormatter.ISO_LOCAL_TIME.format(instant.atOffset(ZoneOffset.UTC)), "time");
    }
    return typed(instant.toString(), "dateTime");
  }

  private static JsonElement typed(String text, String datatype) {
    JsonObject value = new JsonObject();
    value.addProperty("@value", text);
    value.addProperty("@type", XSD.NS + datatype);
    return value;
  }

  private static @Nullable Schema items(@Nullable Schema container) {
    return container == null ? null : container.valueSchema();
  }
}
