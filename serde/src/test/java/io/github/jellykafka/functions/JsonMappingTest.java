package io.github.jellykafka.functions;

import static io.github.jellykafka.functions.Trig.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.util.Random;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.util.IsoMatcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMappingTest {
  private static final String CONTEXT =
      json(
          """
          {'@vocab': 'http://example.org/', 'xsd': 'http://www.w3.org/2001/XMLSchema#',
           'iri': '@id', 'secret': null, 'link': {'@type': '@id'}, 'price': {'@type': 'xsd:decimal'},
           'steps': {'@container': '@list'}, 'name': {'@container': '@language'},
           'parent': {'@reverse': 'child'}, 'raw': {'@type': '@json'},
           'scoped': {'@context': {'n': 'http://example.org/other'}}}
          """);
  private static final JsonMapping MAPPING = new JsonMapping(CONTEXT);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'iri': 'urn:a', '@type': ['A', 'B'], 'n': [1, 2.5, -0.001, 1e30, 3.0], 'ok': true",
        "'text': 'ü', 'nothing': null, 'secret': 1, 'link': 'urn:b', 'inner': {'n': 1}",
        "'steps': [1, {'n': 2}, [3], []], 'name': {'en': 'one', 'de': 'eins'}",
        "'parent': [{'iri': '_:p', 'n': 1}], 'link': '_:p', 'raw': {'b': [1], 'a': null}",
        "'@graph': [{'iri': 'urn:a', 'n': 1}, {'n': 2}]",
        "'iri': 'urn:g', 'n': 0, '@graph': {'n': 1, '@included': {'n': 2}}",
        "'scoped': {'n': 1}, 'n': {'@value': '1', '@type': 'xsd:byte'}"
      })
  void agreesWithAJsonLdParser(String fields) {
    String document = "{\"@context\": " + CONTEXT + ", " + json(fields) + "}";
    RdfBatch mapped = MAPPING.apply("{" + json(fields) + "}");
    assertThat(mapped.size()).isPositive();
    assertThat(
            IsoMatcher.isomorphic(
                RDFParser.fromString(document, Lang.JSONLD).toDatasetGraph(), mapped.toDataset()))
        .as("%s", mapped.quads())
        .isTrue();
  }

  @Test
  void aTemplateNamesEachObjectOfAnArray() {
    JsonMapping mapping =
        new JsonMapping(json("\uFEFF{'@context': {'v': 'http://example.org/v'}}"))
            .withSubject(Trig.NS + "{kind}{id}")
            .withType(Trig.NS + "Sensor");
    assertThat(
            mapping.apply(json("[{'kind': 's', 'id': 7, 'v': 1}, {'kind': 't', 'id': 8}]")).quads())
        .isEqualTo(batch(":s7 a :Sensor ; :v 1 . :t8 a :Sensor .").quads());
    assertThatThrownBy(() -> mapping.apply(json("{'kind': 's', 'id': null}")))
        .hasMessageContaining("no value for {id}");
  }

  @Test
  void aTemplateTakesThePlaceOfAFieldThatIsMappedToTheId() {
    assertThat(MAPPING.withSubject(Trig.NS + "s{iri}").apply(json("{'iri': 7, 'n': 1}")).quads())
        .isEqualTo(batch(":s7 :n 1 .").quads());
  }

  @Test
  void numbersKeepEveryDigit() {
    assertThat(MAPPING.apply(json("{'iri': 'urn:a', 'price': 12345678901234567.89}")).quads())
        .isEqualTo(batch("<urn:a> :price 12345678901234567.89 .").quads());
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      double number = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);
      RdfBatch mapped = MAPPING.apply("{\"n\": " + number + "}");
      assertThat(Double.parseDouble(Terms.text(mapped.quads().get(0).getObject())))
          .isEqualTo(number);
    }
  }

  @Test
  void aDirectionIsKept() {
    String value = "{'@value': 'x', '@language': 'ar', '@direction': 'rtl'}";
    assertThat(MAPPING.apply(json("{'iri': 'urn:a', 'n': " + value + "}")).quads())
        .isEqualTo(batch("<urn:a> :n 'x'@ar--rtl .").quads());
  }

  @Test
  void blankNodesBelongToOneRecord() {
    String json = json("{'iri': '_:b0', 'inner': {'n': 1}}");
    assertThat(MAPPING.apply(json).quads())
        .doesNotContainAnyElementsOf(MAPPING.apply(json).quads());
    assertThat(MAPPING.apply(json).anchoredAt("t", 0, 1))
        .isEqualTo(MAPPING.apply(json).anchoredAt("t", 0, 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'iri': 'relative', 'n': 1}                     | 'relative' is not an absolute IRI",
        "{'link': 'urn:a b'}                             | 'urn:a b' is not an absolute IRI",
        "{'two words': 1}                                | two words' is not an absolute IRI",
        "{'name': {'not a tag': 'x'}}                    | not a language tag",
        "{'iri': 7}                                      | does not fit the context",
        "{'@context': 'urn:example:context', 'n': 1}     | read it as JSON-LD",
        "{'price': 1e999999999}                          | exponent",
        "{'n': 1} {'n': 2}                               | not JSON",
        "{'n':                                           | not JSON",
        "`   `                                           | not JSON",
        "[1]                                             | object is expected"
      })
  void whatWouldBeLostIsAnError(String input, String message) {
    assertThatThrownBy(() -> MAPPING.apply(json(input)))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anIdWithASpaceIsNotLostUnderABase() {
    JsonMapping based = new JsonMapping(json("{'@base': 'http://example.org/', '@vocab': ''}"));
    assertThat(based.apply(json("{'@id': 'a', 'n': 1}")).quads())
        .isEqualTo(batch(":a :n 1 .").quads());
    assertThatThrownBy(() -> based.apply(json("{'@id': 'a b', 'n': 1}")))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("a b");
  }

  @Test
  void nestingIsLimited() {
    assertThat(MAPPING.apply("{\"n\":".repeat(128) + "1" + "}".repeat(128)).size()).isEqualTo(128);
    assertThatThrownBy(() -> MAPPING.apply("[".repeat(100_000))).hasMessageContaining("128 levels");
  }

  @Test
  void aContextIsNeverLoaded() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new JsonMapping(json("{'@context': 'urn:example:context'}")))
        .withMessageContaining("is never loaded");
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
