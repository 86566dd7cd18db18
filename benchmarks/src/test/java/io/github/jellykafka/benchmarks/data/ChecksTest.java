package io.github.jellykafka.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
  private static final List<Quad> SENT = quads("_:a :p 1 . _:b :p 'x'@en . :s :p :o .");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_:a :p 1 . _:b :p 'x'@en .",
        "_:a :p 01 . _:b :p 'x'@en . :s :p :o .",
        "_:a :p '1' . _:b :p 'x'@en . :s :p :o .",
        "_:a :p 1 . _:b :p 'x'@de . :s :p :o .",
        "_:a :p 1 . _:a :p 'x'@en . :s :p :o .",
        "_:a :p 1 . _:b :p 'x'@en . :g { :s :p :o }"
      })
  void everyCheckNoticesAChange(String text) {
    List<Quad> changed = quads(text);
    assertThatIllegalStateException().isThrownBy(() -> Arrival.check("it", SENT, changed));
    assertThatIllegalStateException().isThrownBy(() -> Arrival.checkUnordered("it", SENT, changed));
    assertThat(fingerprint(changed)).isNotEqualTo(fingerprint(SENT));
  }

  @Test
  void aFingerprintIgnoresLabelsButNotOrder() {
    assertThat(fingerprint(quads("_:x :p 1 . _:y :p 'x'@en . :s :p :o .")))
        .isEqualTo(fingerprint(SENT));
    assertThat(fingerprint(quads(":s :p :o . _:a :p 1 . _:b :p 'x'@en .")))
        .isNotEqualTo(fingerprint(SENT));
  }

  @Test
  void aLongerStreamKeepsTheVocabularyAndRepeatsNoSubject() {
    List<Quad> longer = new Dataset("d", SENT).extendedTo(10).quads();
    assertThat(longer).hasSize(10).startsWith(SENT.toArray(Quad[]::new));
    assertThat(longer).extracting(Quad::getSubject).doesNotHaveDuplicates();
    assertThat(longer).extracting(Quad::getPredicate).containsOnly(SENT.get(0).getPredicate());
    assertThat(longer).allMatch(Quad::isDefaultGraph);
  }

  private static Fingerprint.Value fingerprint(List<Quad> quads) {
    Fingerprint fingerprint = new Fingerprint(Quad.defaultGraphIRI);
    quads.forEach(fingerprint::statement);
    return fingerprint.value();
  }

  private static List<Quad> quads(String text) {
    return RdfInput.of(RdfSyntax.TRIG).keepingLabels().read("PREFIX : <urn:x:> " + text).quads();
  }
}
