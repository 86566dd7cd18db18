package io.github.jellykafka.connect;

import static io.github.jellykafka.connect.JellyConverterTest.converter;
import static io.github.jellykafka.connect.JellyConverterTest.write;
import static io.github.jellykafka.connect.SampleRecords.NS;
import static io.github.jellykafka.connect.SampleRecords.batch;
import static io.github.jellykafka.connect.SampleRecords.reading;
import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.PluginLoader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.IsoMatcher;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextConversionTest {
  private static final RdfBatch GROUND = batch(":s :p 'Grüße & <ü>'@de .");
  private static final String PATCH = "TX .\r\nA <urn:s> <urn:p> 'ü' .\r\nTC .\r\n";

  private final JellyConverter plain = new JellyConverter();

  @ParameterizedTest
  @EnumSource(RdfSyntax.class)
  void aTopicIsReadByHeaderOrBySetting(RdfSyntax syntax) {
    byte[] value = RdfOutput.toBytes(syntax, GROUND);
    Headers headers = typed(syntax.mediaType() + "; charset=UTF-8");
    JellyConverter set = converter(Map.of("input.format", syntax.id()), false);
    JellyConverter setOtherwise = converter(Map.of("input.format", "rdfxml"), false);
    assertThat(read(plain, headers, value)).isEqualTo(GROUND.quads());
    assertThat(read(setOtherwise, headers, value)).isEqualTo(GROUND.quads());
    assertThat(read(set, typed("application/octet-stream"), value)).isEqualTo(GROUND.quads());
  }

  @Test
  void aSourcesTextBecomesJellyAndLosesItsContentType() {
    String text = "\uFEFF" + RdfOutput.toText(RdfSyntax.JSONLD, GROUND).replace("\n", "\r\n");
    byte[] bytes = text.getBytes(UTF_8);
    for (Object value : List.of(text, bytes, ByteBuffer.wrap(bytes))) {
      Headers headers = typed("Application/LD+JSON").add("other", new byte[0]);
      byte[] record = plain.fromConnectData("t", headers, null, value);
      assertThat(headers).extracting(Header::key).containsExactly("other");
      assertThat(read(plain, headers, record)).isEqualTo(GROUND.quads());
    }
  }

  @Test
  void aStringIsTrigUnlessSaidOtherwiseButBytesAreNeverGuessedAt() {
    String trig = "<urn:g> { <urn:s> <urn:p> 1 }";
    byte[] record = plain.fromConnectData("t", Schema.STRING_SCHEMA, trig);
    assertThat(read(plain, null, record)).isEqualTo(batch(trig).quads());
    assertThatThrownBy(() -> read(plain, null, trig.getBytes(UTF_8)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("input.format");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/turtle", "application/ld+json", "application/rdf-patch"})
  void jellyIsReadWhateverAStaleHeaderOrTheSettingSays(String stale) {
    Map<String, Object> settings = new HashMap<>(JellyConverterTest.newTables());
    settings.put("input.format", "nquads");
    JellyConverter converter = converter(settings, false);
    JellyConverter older = converter(Map.of("jelly.version", "1.1"), false);
    for (int n = 0; n < 150; n++) {
      for (RdfBatch batch : List.of(reading(n), GROUND, batch(""))) {
        assertThat(read(converter, typed(stale), write(converter, batch))).isEqualTo(batch.quads());
        assertThat(read(converter, null, write(older, batch))).isEqualTo(batch.quads());
      }
    }
  }

  @Test
  void noTextIsEverTakenForAnEmptyJellyFrame() {
    Random random = new Random(1);
    JellyConverter turtle = converter(Map.of("input.format", "turtle"), false);
    for (int i = 0; i < 3000; i++) {
      StringBuilder text = new StringBuilder("\n".repeat(random.nextInt(2)) + "<urn:s> <urn:p> '");
      random.ints(random.nextInt(90), '(', '[').forEach(text::appendCodePoint);
      assertThat(read(turtle, null, text.append("' .").toString().getBytes(UTF_8))).hasSize(1);
    }
  }

  @Test
  void labelsInTextBelongToTheirRecordAndAreTheSameOnRedelivery() {
    byte[] value = "_:b0 <urn:p> [] .".getBytes(UTF_8);
    Headers turtle = typed("text/turtle");
    SchemaAndValue data = plain.toConnectData("t", turtle, value);
    SinkRecord next = new SinkRecord("t", 1, null, null, data.schema(), data.value(), 8);
    assertThat(read(plain, turtle, value))
        .isEqualTo(read(plain, turtle, value))
        .isEqualTo(RdfValues.toBatch(sinkRecord(null, new String(value, UTF_8))).quads());
    assertThat(RdfValues.toBatch(next).quads().get(0).getSubject())
        .isNotEqualTo(read(plain, turtle, value).get(0).getSubject());

    String text = "_:b0 <urn:p> 1 .";
    assertThat(read(plain, null, plain.fromConnectData("t", null, text)))
        .isNotEqualTo(read(plain, null, plain.fromConnectData("t", null, text)));
  }

  @Test
  void aSinkIsHandedTextOrBytesWhoseLabelsHoldAcrossRecords() {
    byte[] record = write(plain, reading(1));
    SchemaAndValue text =
        converter(Map.of("output.format", "N-Quads"), false).toConnectData("t", record);
    assertThat(text.schema().type()).isEqualTo(Schema.Type.STRING);
    assertThat((String) text.value()).contains("_:result1 ");
    assertThat(
            IsoMatcher.isomorphic(
                RDFParser.fromString((String) text.value(), Lang.NQUADS).toDatasetGraph(),
                reading(1).toDataset()))
        .isTrue();

    SchemaAndValue bytes =
        converter(Map.of("output.format", "turtle", "output.bytes", "true"), false)
            .toConnectData("t", record);
    assertThat(bytes.schema().type()).isEqualTo(Schema.Type.BYTES);
    SinkRecord handed = sinkRecord(bytes.schema(), bytes.value());
    handed.headers().addString("Content-Type", "application/rdf-patch");
    assertThat(RdfValues.patchOf(handed)).isNull();
    assertThat(RdfValues.toBatch(handed).quads()).isEqualTo(reading(1).quads());
  }

  @ParameterizedTest
  @EnumSource
  void ourOwnSinksNeverTakeRenamedBlankNodes(RdfSyntax syntax) {
    SchemaAndValue text =
        converter(Map.of("output.format", syntax.id()), false)
            .toConnectData("t", write(plain, reading(1)));
    SinkRecord handed = sinkRecord(text.schema(), text.value());
    if (syntax.keepsLabels()) {
      assertThat(RdfValues.toBatch(handed).quads())
          .containsExactlyInAnyOrderElementsOf(reading(1).quads());
    } else {
      assertThatThrownBy(() -> RdfValues.toBatch(handed))
          .hasMessageContaining("Remove value.converter.output.format");
    }
  }

  @Test
  void aSyntaxThatCannotHoldTheRecordIsAnError() {
    JellyConverter turtle = converter(Map.of("output.format", "turtle"), false);
    assertThatThrownBy(() -> turtle.toConnectData("t", write(plain, batch(":g { :s :p 1 }"))))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("named graph");
  }

  @Test
  void aPatchPassesThroughUntouchedAndIsNeverTakenForStatements() {
    Headers headers = typed("application/rdf-patch");
    byte[] record = plain.fromConnectData("t", headers, Schema.STRING_SCHEMA, PATCH);
    assertThat(record).isEqualTo(PATCH.getBytes(UTF_8));
    SchemaAndValue data = plain.toConnectData("t", headers, record);
    SinkRecord handed = sinkRecord(data.schema(), data.value());
    handed.headers().addString("content-type", "application/rdf-patch");
    assertThat(RdfValues.patchOf(handed)).isEqualTo(PATCH);
    assertThatThrownBy(() -> RdfValues.toBatch(handed)).hasMessageContaining("RDF Patch");
    assertThatThrownBy(() -> plain.toConnectData("t", headers, new byte[] {'A', (byte) 0xFC}))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("UTF-8");
  }

  @Test
  void aKeyIgnoresTheValuesContentTypeAndLeavesIt() {
    Headers headers = typed("application/ld+json");
    byte[] key =
        converter(Map.of(), true).fromConnectData("t", headers, null, "<urn:s> <urn:p> 1 .");
    assertThat(read(plain, null, key)).hasSize(1);
    assertThat(headers).hasSize(1);
  }

  @Test
  void badTextIsNamedWithItsLineAndRelativeIrisNeedABase() {
    byte[] relative = "<urn:s> <urn:p> 1 .\n<s> <p> 1 .".getBytes(UTF_8);
    assertThatThrownBy(() -> read(plain, typed("text/turtle"), relative))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("not valid turtle: line 2");
    assertThat(read(converter(Map.of("input.base.iri", NS), false), typed("text/turtle"), relative))
        .containsAll(batch(":s :p 1 .").quads());
  }

  @Test
  void parsingLoadsOnlyTheContextsThatAreListed(@TempDir Path folder) throws IOException {
    Path copy =
        Files.writeString(folder.resolve("a context.json"), "{\"@context\": {\"p\": \"urn:p\"}}");
    String document = "{\"@context\": \"%s\", \"@id\": \"urn:s\", \"p\": 1}";
    Headers headers = typed("application/ld+json");
    JellyConverter listed = converter(Map.of("input.jsonld.contexts", "urn:c?v=1=" + copy), false);
    assertThat(read(listed, headers, document.formatted("urn:c?v=1").getBytes(UTF_8)))
        .isEqualTo(batch("<urn:s> <urn:p> 1 .").quads());
    assertThatThrownBy(
            () -> read(listed, headers, document.formatted(copy.toUri()).getBytes(UTF_8)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("context");
  }

  @Test
  void parsingReadsNoXmlEntity(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("entity.txt"), "contents");
    String xml =
        """
        <!DOCTYPE r [<!ENTITY e SYSTEM "%s">]>
        <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
          <r:Description r:about="urn:s"><r:value>&e;</r:value></r:Description>
        </r:RDF>
        """;
    byte[] value = xml.formatted(file.toUri()).getBytes(UTF_8);
    assertThatThrownBy(() -> read(plain, typed("application/rdf+xml"), value))
        .isInstanceOf(DataException.class)
        .hasMessageNotContaining("contents");
  }

  @Test
  void theConnectorsClassLoaderIsNotUsedAndIsPutBack() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader foreign = new URLClassLoader(new URL[0], null)) {
      thread.setContextClassLoader(foreign);
      assertThat(PluginLoader.call(thread::getContextClassLoader))
          .isSameAs(JellyConverter.class.getClassLoader());
      JellyConverter converter = converter(Map.of("output.format", "jsonld"), false);
      SchemaAndValue data = converter.toConnectData("t", write(converter, GROUND));
      assertThat(RdfValues.toBatch(sinkRecord(data.schema(), data.value())).quads())
          .isEqualTo(GROUND.quads());
      assertThat(thread.getContextClassLoader()).isSameAs(foreign);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Headers typed(String contentType) {
    return new RecordHeaders().add("content-type", contentType.getBytes(UTF_8));
  }

  private static List<Quad> read(JellyConverter converter, Headers headers, byte[] value) {
    SchemaAndValue data = converter.toConnectData("t", headers, value);
    return RdfValues.toBatch(sinkRecord(data.schema(), data.value())).quads();
  }
}
