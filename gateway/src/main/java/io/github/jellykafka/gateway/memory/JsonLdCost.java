package io.github.jellykafka.gateway.memory;

import jakarta.json.Json;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.ByteArrayInputStream;
import java.util.Map;

/**
 * The JSON-LD processor holds a document several times over: as JSON, expanded, by node and as
 * statements. The figures are measured peaks, from 25 to 440 times the size of the text.
 */
final class JsonLdCost {
  private static final JsonParserFactory PARSERS = Json.createParserFactory(Map.of());

  private static final int BYTE = 4;
  private static final int OBJECT = 1250;
  private static final int ARRAY = 100;
  private static final int PROPERTY = 550;
  private static final int VALUE = 400;

  /** It may be a member of a list, which makes a node and two statements of it. */
  private static final int ARRAY_VALUE = 900;

  /** Each level of nesting may have its own copy of the context's terms. */
  private static final int TERM_COPY = 48;

  /** Beyond the parser's own limit, so that the scan of a hostile document stays small too. */
  private static final int DEEPEST = 1000;

  private final ContextGrowth contexts = new ContextGrowth();
  private long bytes;
  private long strings;
  private int deepest;

  private JsonLdCost() {}

  static long of(byte[] document) {
    JsonLdCost cost = new JsonLdCost();
    try (JsonParser parser = PARSERS.createParser(new ByteArrayInputStream(document))) {
      cost.scan(parser);
    } catch (RuntimeException notJson) {
      // The parser checks the JSON before it builds anything, and says where the fault is.
      return (long) BYTE * document.length;
    }
    // The cap only keeps the product from overflowing.
    return (long) BYTE * document.length
        + cost.bytes
        + cost.strings * Math.min(Integer.MAX_VALUE, cost.contexts.longest(cost.deepest))
        + (long) TERM_COPY * cost.contexts.terms() * cost.deepest;
  }

  private void scan(JsonParser parser) {
    int depth = 0;
    int contextDepth = -1;
    String key = "";
    String term = "";
    boolean afterKey = false;
    while (parser.hasNext() && depth < DEEPEST) {
      JsonParser.Event event = parser.next();
      switch (event) {
        case START_OBJECT, START_ARRAY -> {
          bytes += event == JsonParser.Event.START_OBJECT ? OBJECT : ARRAY;
          deepest = Math.max(deepest, ++depth);
        }
        case END_OBJECT, END_ARRAY -> depth--;
        case KEY_NAME -> {
          key = parser.getString();
          if (!key.startsWith("@")) {
            term = key;
            bytes += PROPERTY;
            strings++;
          } else if (key.equals("@context") && contextDepth < 0) {
            contextDepth = depth;
          }
        }
        default -> {
          bytes += afterKey ? VALUE : ARRAY_VALUE;
          strings++;
          if (contextDepth >= 0 && event == JsonParser.Event.VALUE_STRING) {
            contexts.define(key.equals("@id") ? term : key, parser.getString());
          }
        }
      }
      afterKey = event == JsonParser.Event.KEY_NAME;
      if (!afterKey && depth <= contextDepth) {
        contextDepth = -1;
      }
    }
  }
}
