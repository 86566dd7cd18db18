package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.nested;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/**
 * Bytes that release 0.1 wrote, and that users' topics and files hold. Every later release must
 * read them, so never edit a sample: add one.
 */
class StoredFormatTest {
  private static final String TABLES =
      """
      ChAKDhACSICAAVCAIFiAAngDEpIBEkQIARIbaHR0cDovL2V4YW1wbGUub3JnL25zI3ZhbHVlEhxodHRwOi8vZXhh
      bXBsZS5vcmcvc2Vuc29yLzE3EgVsYWJlbBocCAESABIWaHR0cDovL2V4YW1wbGUub3JnL25zIyIsCAESKGh0dHA6
      Ly93d3cudzMub3JnLzIwMDEvWE1MU2NoZW1hI2RlY2ltYWw=
      """;
  private static final String TABLES_KEY = "7ed8318b73e1675a";
  private static final String STANDALONE =
      """
      ChAKDhACSICAAVCAIFiAAngDegcKAmprEgEBEoYCEhkIARIAEgIxNxIFdmFsdWUSBWxhYmVsEgExGkIIARIWaHR0
      cDovL2V4YW1wbGUub3JnL25zIxIaaHR0cDovL2V4YW1wbGUub3JnL3NlbnNvci8SCnVybjpncmFwaDoiLAgBEiho
      dHRwOi8vd3d3LnczLm9yZy8yMDAxL1hNTFNjaGVtYSNkZWNpbWFsKggKAm5zEgIIAQgEMhFKAmIwCgEIEgIAABoB
      AiIBAjoLEgEgGgMDAAMiAQFCOSoFMDEuNTAqCNep15zXldedOgJoZSoHYQ0K8J+YgFIOCgQIAhACKgIIAVICYjEK
      AdUyAwECAEIBAkoQSgJiMAoBCBIBERoBBSIBAw==
      """;
  private static final String KEY_FRAME =
      """
      ChAKDhACSICAAVCAIFiAAngDehQKAmprEg4Cftgxi3PhZ1qsAgMCARKjAhJECAESG2h0dHA6Ly9leGFtcGxlLm9y
      Zy9ucyN2YWx1ZRIcaHR0cDovL2V4YW1wbGUub3JnL3NlbnNvci8xNxIFbGFiZWwaHAgBEgASFmh0dHA6Ly9leGFt
      cGxlLm9yZy9ucyMiLAgBEihodHRwOi8vd3d3LnczLm9yZy8yMDAxL1hNTFNjaGVtYSNkZWNpbWFsEgcIBBIAEgEx
      Gg4IAxIKdXJuOmdyYXBoOioKCgJucxIECAIQBAgEMg5KAmIwCgEIEgIAABoBAjoNEgEgGgMAAwEiAwACAUI3KgUw
      MS41MCoI16nXnNeV1506AmhlKgdhDQrwn5iAUgwKAhACKgIQAVICYjEKAdUyAwECAEIBAkoQSgJiMAoBCBIBERoB
      BSIBAw==
      """;
  private static final String DEPENDENT =
      """
      ehEKAmprEgsDftgxi3PhZ1qsAhKRARIHCAQSABIBMRoOCAMSCnVybjpncmFwaDoqCgoCbnMSBAgCEAQIBDIOSgJi
      MAoBCBICAAAaAQI6DRIBIBoDAAMBIgMAAgFCNyoFMDEuNTAqCNep15zXldedOgJoZSoHYQ0K8J+YgFIMCgIQAioC
      EAFSAmIxCgHVMgMBAgBCAQJKEEoCYjAKAQgSAREaAQUiAQM=
      """;
  private static final String ROWS =
      """
      ChUKExACGAEgAUiAIFCACFiAAnACeAIKIFIeCAESGmh0dHA6Ly9leGFtcGxlLm9yZy9zZW5zb3IvCghKBggBEgIx
      NwoQGg4aAwoBczIBcEoCCAF6AAoXUhUSE2h0dHA6Ly9leGFtcGxlLm9yZy8KBUoDEgFzCgVKAxIBcAoFSgMSAW8K
      DBoKIggKAggCKgBKAHoHCgJqaxIBAQ==
      """;
  private static final String SEVERAL_FRAMES =
      """
      AH0KDQoLEAJIgAFQCFgBeAMSbBINCAESAjE3EgV2YWx1ZRo2CAESGmh0dHA6Ly9leGFtcGxlLm9yZy9zZW5zb3Iv
      EhZodHRwOi8vZXhhbXBsZS5vcmcvbnMjIgkIARIFdXJuOmEIATIGGgEAIgEBOgYaAQIiAQJCBioBMTIBAWMKDQoL
      EAJIgAFQCFgBeAN6BwoCamsSAQESSRIJCAESBXZhbHVlGhoIARIWaHR0cDovL2V4YW1wbGUub3JnL25zIyIJCAES
      BXVybjpiCAEyA0oBYjoGGgEAIgEBQgYqATIyAQE=
      """;
  private static final String FILE =
      """
      mwIKEAoOEAJIgIABUIAgWIACeAMShgISGQgBEgASAjE3EgV2YWx1ZRIFbGFiZWwSATEaQggBEhZodHRwOi8vZXhh
      bXBsZS5vcmcvbnMjEhpodHRwOi8vZXhhbXBsZS5vcmcvc2Vuc29yLxIKdXJuOmdyYXBoOiIsCAESKGh0dHA6Ly93
      d3cudzMub3JnLzIwMDEvWE1MU2NoZW1hI2RlY2ltYWwqCAoCbnMSAggBCAQyEUoCYjAKAQgSAgAAGgECIgECOgsS
      ASAaAwMAAyIBAUI5KgUwMS41MCoI16nXnNeV1506AmhlKgdhDQrwn5iAUg4KBAgCEAIqAggBUgJiMQoB1TIDAQIA
      QgECShBKAmIwCgEIEgERGgEFIgEDlQEKEAoOEAJIgIABUIAgWIACeAMSgAESDQgBEgIxNxIFdmFsdWUaNggBEhpo
      dHRwOi8vZXhhbXBsZS5vcmcvc2Vuc29yLxIWaHR0cDovL2V4YW1wbGUub3JnL25zIyIQCAESBXVybjphEgV1cm46
      YggCMgxKAWIKAQgaAQAiAQE6CRIBABoBAiIBAkIKKgExKgEyMgIBAw==
      """;

  private static final Node SENSOR = iri("http://example.org/sensor/17");
  private static final Node LABEL = iri("http://example.org/ns#label");
  private static final Node VALUE = iri("http://example.org/ns#value");
  private static final RdfBatch BATCH =
      RdfBatch.of(
          List.of(
              quad(SENSOR, VALUE, typed("01.50", Terms.XSD + "decimal")),
              quad(SENSOR, LABEL, tagged("שלום", "he", "rtl")),
              Quad.create(iri("urn:graph:1"), blank("b0"), LABEL, string("a\r\n😀")),
              Quad.create(blank("b0"), blank("b0"), VALUE, triple(SENSOR, VALUE, blank("b1")))),
          Map.of("ns", "http://example.org/ns#"));
  private static final RdfBatch GENERALIZED =
      batch(quad(string("s"), blank("p"), SENSOR), quad(nested(1), blank("p"), SENSOR));
  private static final RdfBatch TWO_DATATYPES =
      batch(quad(SENSOR, VALUE, typed("1", "urn:a")), quad(blank("b"), VALUE, typed("2", "urn:b")));

  @Test
  void theTablesTopicsValueKeepsItsKey() throws Exception {
    SharedTables tables = StreamDecoder.readTables(bytes(TABLES));

    assertEquals(TABLES_KEY, TableReference.key(tables.hash()));
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes(TABLES));
    assertEquals(TABLES_KEY, HexFormat.of().formatHex(digest, 0, 8));
    assertThat(tables.names()).containsExactly(VALUE.getURI(), SENSOR.getURI(), "label");
  }

  @Test
  void standaloneRecords() {
    assertEquals(BATCH, read(STANDALONE, RecordKind.STANDALONE));
    assertEquals(GENERALIZED, read(ROWS, RecordKind.STANDALONE));
    assertEquals(TWO_DATATYPES, read(SEVERAL_FRAMES, RecordKind.STANDALONE));
  }

  @Test
  void keyFramesAndDependentFrames() {
    assertEquals(BATCH, read(KEY_FRAME, RecordKind.KEY_FRAME));
    assertEquals(BATCH, new RecordDecoder().decode(bytes(KEY_FRAME)));
    assertEquals(BATCH, read(DEPENDENT, RecordKind.DEPENDENT));
    TableReference reference = new TableReference(HexFormat.fromHexDigitsToLong(TABLES_KEY), 300);
    assertEquals(reference, RecordInfo.of(bytes(KEY_FRAME)).reference());
    assertEquals(reference, RecordInfo.of(bytes(DEPENDENT)).reference());
  }

  @Test
  void files() throws IOException {
    assertThat(Frames.read(bytes(FILE))).containsExactly(BATCH, TWO_DATATYPES);
  }

  /** Keys, compaction, state stores and foreign-key joins compare these bytes across upgrades. */
  @Test
  void standaloneRecordsAreStillWrittenTheSame() {
    byte[] record = new RecordEncoder(JellyOptions.columns()).encode(BATCH);
    assertEquals(STANDALONE.replace("\n", ""), Base64.getEncoder().encodeToString(record));
  }

  /** Sinks have stored these labels, and a redelivery must name the same nodes. */
  @Test
  void labelsOfOtherWritersBlankNodes() {
    RdfBatch anchored = new RecordDecoder().decode(bytes(FILE)).anchoredAt("topic", 1, 2);
    assertEquals(blank("Dd455yEgR0hbb0"), anchored.quads().get(2).getSubject());
  }

  private static RdfBatch read(String sample, RecordKind kind) {
    assertEquals(kind, RecordInfo.of(bytes(sample)).kind());
    return new RecordDecoder().decode(bytes(sample), new KnownTables(bytes(TABLES)));
  }

  private static byte[] bytes(String base64) {
    return Base64.getMimeDecoder().decode(base64);
  }
}
