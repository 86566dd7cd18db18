package io.github.jellykafka.functions;

import static io.github.jellykafka.functions.Trig.batch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiltersTest {
  private static final VocabularyFilter SOSA =
      new VocabularyFilter("urn:", "http://www.w3.org/ns/sosa/");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sosa:s :p :o .",
        ":s :p :o . :s sosa:p 1 .",
        ":s a sosa:Observation .",
        "sosa:g { :s :p :o }",
        ":s :p <<( :s :p <<( :s sosa:p 1 )>> )>> .",
        ":s :p sosa: ."
      })
  void aVocabularyIsFoundInAnyPlace(String trig) {
    assertThat(SOSA.test(batch(trig))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ":s :p 'http://www.w3.org/ns/sosa/text' .",
        ":s :p '1'^^sosa:type .",
        ":s :p <http://www.w3.org/ns/sosa> .",
        ":s :p <http://www.w3.org/ns/sosb/x> .",
        ":s :p :o . :g { :s :p :o }"
      })
  void literalsNearMissesAndTheDefaultGraphMarkerAreNoVocabulary(String trig) {
    assertThat(SOSA.test(batch(trig))).isFalse();
  }

  @Test
  void aVocabularyThatMatchesAllOrNothingIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> new VocabularyFilter(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> new VocabularyFilter(""));
  }

  @Test
  void theLastHeaderOfANameDecides() {
    HeaderFilter filter = HeaderFilter.oneOf(HeaderFilter.SOURCE, List.of("Köln", "b"));
    assertThat(filter.test(sources("x", "Köln"))).isTrue();
    assertThat(filter.test(sources("Köln", "x"))).isFalse();
    assertThat(filter.test(sources())).isFalse();
    assertThat(filter.test(new RecordHeaders().add(HeaderFilter.SOURCE, null))).isFalse();
  }

  @Test
  void aPatternMustMatchTheWholeHeader() {
    HeaderFilter filter = HeaderFilter.matching(HeaderFilter.SOURCE, Pattern.compile(".*\\.ttl"));
    assertThat(filter.test(sources("a.ttl"))).isTrue();
    assertThat(filter.test(sources("a.ttl.gz"))).isFalse();
  }

  private static Headers sources(String... values) {
    Headers headers = new RecordHeaders();
    for (String value : values) {
      headers.add(HeaderFilter.SOURCE, value.getBytes(UTF_8));
    }
    return headers;
  }
}
