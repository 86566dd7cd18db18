package io.github.jellykafka.functions;

import jakarta.json.JsonException;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import java.io.StringReader;

/** Parses exactly one JSON value, within the depth that the JSON-LD processor can recurse to. */
final class JsonText {
  static final JsonProvider PROVIDER = com.apicatalog.jsonld.json.JsonProvider.instance();

  private static final int MAX_DEPTH = 128;

  private JsonText() {}

  static JsonValue parseContext(String text) {
    return parse(text, true);
  }

  /** A record may not bring a context: it would change what the mapping's fields mean. */
  static JsonValue parseRecord(String text) {
    return parse(text, false);
  }

  private static JsonValue parse(String text, boolean isContext) {
    String json = text.startsWith("\uFEFF") ? text.substring(1) : text;
    try (JsonParser parser = PROVIDER.createParser(new StringReader(json))) {
      // The reader alone has no limit, and ignores whatever follows the first value.
      int depth = 0;
      while (parser.hasNext()) {
        switch (parser.next()) {
          case START_ARRAY, START_OBJECT -> depth++;
          case END_ARRAY, END_OBJECT -> depth--;
          case KEY_NAME -> {
            if (!isContext && parser.getString().equals("@context")) {
              throw new FunctionException(
                  "The record has a @context of its own: read it as JSON-LD instead");
            }
          }
          default -> {}
        }
        if (depth > MAX_DEPTH) {
          throw new FunctionException(
              "The JSON is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
      }
      return PROVIDER.createReader(new StringReader(json)).readValue();
    } catch (JsonException | NumberFormatException e) {
      throw new FunctionException("The text is not JSON: " + e.getMessage(), e);
    }
  }
}
