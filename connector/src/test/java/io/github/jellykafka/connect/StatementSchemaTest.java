package io.github.jellykafka.connect;

import static io.github.jellykafka.connect.SampleRecords.batch;
import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSchemaTest {
  private static final RdfBatch SAMPLE =
      batch(":s :p 'salut'@fr--ltr . _:g { _:b :p <<( _:b :p 01 )>> }");

  /** Other systems store this, so every release must write and read it. */
  private static final String STORED =
      """
      [{"subject": {"type": "uri", "value": "http://example.org/s",
                    "datatype": null, "language": null, "direction": null},
        "predicate": {"type": "uri", "value": "http://example.org/p",
                      "datatype": null, "language": null, "direction": null},
        "object": {"type": "literal", "value": "salut", "language": "fr", "direction": "ltr",
                   "datatype": "http://www.w3.org/1999/02/22-rdf-syntax-ns#dirLangString"},
        "graph": null},
       {"subject": {"type": "bnode", "value": "b",
                    "datatype": null, "language": null, "direction": null},
        "predicate": {"type": "uri", "value": "http://example.org/p",
                      "datatype": null, "language": null, "direction": null},
        "object": {"type": "triple", "datatype": null, "language": null, "direction": null,
                   "value": "{\\"subject\\":{\\"type\\":\\"bnode\\",\\"value\\":\\"b\\"},\
      \\"predicate\\":{\\"type\\":\\"uri\\",\\"value\\":\\"http://example.org/p\\"},\
      \\"object\\":{\\"type\\":\\"literal\\",\\"value\\":\\"01\\",\
      \\"datatype\\":\\"http://www.w3.org/2001/XMLSchema#integer\\"}}"},
        "graph": {"type": "bnode", "value": "g",
                  "datatype": null, "language": null, "direction": null}}]
      """;

  @Test
  void theStoredFormIsFixed() {
    byte[] json = json(false).fromConnectData("t", RdfValues.SCHEMA, RdfValues.toConnect(SAMPLE));
    assertThat(JsonParser.parseString(new String(json, UTF_8)))
        .isEqualTo(JsonParser.parseString(STORED));
    assertThat(read(false, STORED.getBytes(UTF_8))).isEqualTo(SAMPLE);
  }

  @Test
  void ourOwnClassesGetTheVeryBatchBack() {
    assertThat(RdfValues.toBatch(sinkRecord(RdfValues.SCHEMA, RdfValues.toConnect(SAMPLE))))
        .isSameAs(SAMPLE);
    assertThat(
            RdfValues.toBatch(
                new SourceRecord(
                    Map.of(),
                    Map.of(),
                    "t",
                    RdfValues.SCHEMA,
                    RdfValues.toSourceValue(SAMPLE, "k", 1 << 20))))
        .isSameAs(SAMPLE);
    assertThat(RdfValues.toBatch(sinkRecord(RdfValues.SCHEMA, null))).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anyStatementSurvivesAnotherVendorsConverter(boolean withSchemas) {
    Random random = new Random(1);
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      Node graph = random.nextBoolean() ? Quad.defaultGraphIRI : resource(random);
      quads.add(Quad.create(graph, resource(random), iri(random), object(random)));
    }
    Object value = RdfValues.toConnect(RdfBatch.of(quads));
    ConnectSchema.validateValue(RdfValues.SCHEMA, value);
    byte[] json = json(withSchemas).fromConnectData("t", RdfValues.SCHEMA, value);
    assertThat(read(withSchemas, json).quads()).isEqualTo(quads);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "null                                                        | has no object",
        "'text'                                                      | a struct",
        "{'type': 'iri', 'value': 'urn:x'}                           | the type 'iri'",
        "{'type': 'uri'}                                             | has no value",
        "{'type': 'literal', 'value': 1}                             | not a string",
        "{'type': 'literal', 'value': '', 'direction': 'ltr'}        | no language",
        "{'type': 'literal', 'value': '', 'language': 'en', 'direction': 'up'}   | rtl",
        "{'type': 'literal', 'value': '', 'language': 'en', 'datatype': 'urn:x'} | both",
        "{'type': 'triple', 'value': '{'}                            | line 1"
      })
  void aBadStatementIsNamed(String object, String message) {
    String iri = "{'type': 'uri', 'value': 'urn:x'}";
    String statement = "{'subject': " + iri + ", 'predicate': " + iri + ", 'object': %s}";
    String json = "[" + statement.formatted(iri) + ", " + statement.formatted(object) + "]";
    assertThatThrownBy(() -> read(false, json.replace('\'', '"').getBytes(UTF_8)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("Statement 2")
        .hasMessageContaining(message);
  }

  private static RdfBatch read(boolean withSchemas, byte[] json) {
    SchemaAndValue data = json(withSchemas).toConnectData("t", json);
    return RdfValues.toBatch(sinkRecord(data.schema(), data.value()));
  }

  private static JsonConverter json(boolean withSchemas) {
    JsonConverter converter = new JsonConverter();
    converter.configure(Map.of("schemas.enable", withSchemas), false);
    return converter;
  }

  private static Node object(Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> NodeFactory.createLiteralString(text(random));
      case 1 -> NodeFactory.createLiteralLang(text(random), "en-GB");
      case 2 -> NodeFactory.createLiteralDirLang(text(random), "ar", "rtl");
      case 3 -> NodeFactory.createLiteralDT(text(random), NodeFactory.getType("urn:type"));
      case 4 -> NodeFactory.createTripleTerm(resource(random), iri(random), object(random));
      default -> resource(random);
    };
  }

  private static Node resource(Random random) {
    return random.nextBoolean() ? iri(random) : NodeFactory.createBlankNode("b" + text(random));
  }

  private static Node iri(Random random) {
    return NodeFactory.createURI("urn:" + text(random));
  }

  private static String text(Random random) {
    String[] pieces = {"", "a", "_:", "\"", "\\u", "\r\n", "<", "}", "ü", "😀", " ", "\0"};
    return pieces[random.nextInt(pieces.length)] + pieces[random.nextInt(pieces.length)];
  }
}
