package io.github.jellykafka.codec.internal.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.util.List;
import java.util.Random;
import org.apache.jena.datatypes.DatatypeFormatException;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** Our short cuts must build exactly the literal that Jena does. */
class LiteralsTest {
  private final Random random = new Random(20_270_102);

  @Test
  void numbersAreJenas() {
    List<RDFDatatype> types =
        List.of(
            XSDDatatype.XSDinteger,
            XSDDatatype.XSDdecimal,
            XSDDatatype.XSDdouble,
            XSDDatatype.XSDfloat);
    int quick = 0;
    for (int i = 0; i < 10_000; i++) {
      String text =
          pick("", "", "-", "+", " ")
              + digits(pick(0, 1, 1, 2, 9, 10, 17, 18, 19, 20))
              + pick("", "", ".", "." + digits(1 + random.nextInt(6)), "," + digits(2), ".000")
              + pick("", "", "", "", "e", "E-", "e+" + digits(2), "E" + digits(3), "f", " ", "٣");
      for (RDFDatatype type : types) {
        assertSameAsJena(text, type);
        quick += UsualValues.of(text, type) == null ? 0 : 1;
      }
    }
    assertThat(quick).isGreaterThan(3_000);
    for (String text : List.of("2147483647", "2147483648", "-2147483648", "-2147483649", "-0.0")) {
      types.forEach(type -> assertSameAsJena(text, type));
    }
  }

  @Test
  void timesAreJenas() {
    int quick = 0;
    for (int i = 0; i < 20_000; i++) {
      String text =
          pick("0000", "0001", "1900", "2000", "2023", "2024", "9999", "-2024", "12024")
              + pick("-01", "-02", "-02", "-04", "-12", "-12", "-13", "-00")
              + pick("-01", "-01", "-28", "-29", "-30", "-31", "-32", "-00")
              + pick("T00", "T00", "T12", "T23", "T23", "T24", " 10")
              + pick(":00:00", ":00:00", ":59:59", ":30:15", ":60:00", ":00:60")
              + pick("", "", ".", ".000", "." + digits(1 + random.nextInt(9)))
              + pick("", "Z", "Z", "+00:00", "-00:00", "+02:00", "-13:59", "+14:00", "+14:01", "z");
      assertSameAsJena(text, XSDDatatype.XSDdateTime);
      quick += UsualValues.of(text, XSDDatatype.XSDdateTime) == null ? 0 : 1;
    }
    assertThat(quick).isGreaterThan(1_000);
  }

  @Test
  void timesWithOneCharacterChangedOrCutShortAreJenas() {
    for (String time : List.of("2024-02-29T23:59:58.1230+13:30", "2023-12-31T00:00:00Z")) {
      for (int at = 0; at < time.length(); at++) {
        assertSameAsJena(time.substring(0, at), XSDDatatype.XSDdateTime);
        for (char other : "09/:.-+TZ x٣\0".toCharArray()) {
          String text = time.substring(0, at) + other + time.substring(at + 1);
          Object quick = UsualValues.of(text, XSDDatatype.XSDdateTime);
          if (quick != null) {
            assertThat(quick).as(text).isEqualTo(XSDDatatype.XSDdateTime.parse(text));
          }
        }
      }
    }
  }

  @Test
  void aValidTimeThatJenaFailsOnIsCarriedUnchanged() {
    String text = "2020-01-01T00:00:00.123456789012345Z";
    Node time = Literals.typed(text, XSDDatatype.XSDdateTime);
    Node iri = NodeFactory.createURI("urn:example:a");
    byte[] record =
        new RecordEncoder(JellyOptions.columns())
            .encode(RdfBatch.of(List.of(Quad.create(Quad.defaultGraphIRI, iri, iri, time))));

    Node read = new RecordDecoder().decode(record).quads().get(0).getObject();

    assertThat(read.getLiteralLexicalForm()).isEqualTo(text);
    assertThat(read.getLiteralDatatypeURI()).isEqualTo(XSDDatatype.XSDdateTime.getURI());
  }

  private static void assertSameAsJena(String text, RDFDatatype type) {
    Node expected = NodeFactory.createLiteralDT(text, type);
    Node actual = Literals.typed(text, type);
    assertThat(actual).isEqualTo(expected).hasSameHashCodeAs(expected);
    assertThat(actual.getLiteralDatatype()).isSameAs(expected.getLiteralDatatype());
    assertThat(actual.getIndexingValue()).as(text).isEqualTo(expected.getIndexingValue());
    assertThat(actual.getLiteral().isWellFormed())
        .as(text)
        .isEqualTo(expected.getLiteral().isWellFormed());
    if (expected.getLiteral().isWellFormed()) {
      assertThat(actual.getLiteralValue()).as(text).isEqualTo(expected.getLiteralValue());
    } else {
      assertThatThrownBy(actual::getLiteralValue).isInstanceOf(DatatypeFormatException.class);
    }
  }

  private String digits(int count) {
    StringBuilder digits = new StringBuilder();
    for (int i = 0; i < count; i++) {
      digits.append(random.nextInt(3) == 0 ? 0 : random.nextInt(10));
    }
    return digits.toString();
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
