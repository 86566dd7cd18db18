package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.ByteString;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfColumnBatch;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No damaged or misplaced record resolves against tables that are not its own. */
class SharedTablesTest {
  private static final JellyOptions OPTIONS = JellyOptions.columns();
  private static final SharedTables TABLES = tables(OPTIONS, "urn:s", "urn:p");
  private static final KnownTables KNOWN = new KnownTables(TABLES.toBytes());
  private static final RdfBatch BATCH =
      batch(quad(iri("urn:s"), iri("urn:p"), iri("http://own/o")));

  private final RecordDecoder decoder = new RecordDecoder();

  @Test
  void aDependentFrameStatesItsFirstIdInEachTable() throws IOException {
    RdfColumnBatch columns = record(false).getColumns();
    assertEquals(3, columns.getNames(0).getId());
    assertEquals(1, columns.getPrefixes(0).getId());
  }

  @Test
  void aFramesOwnEntriesAreForgotten() throws IOException {
    RdfStreamFrame.Builder damaged = record(false);
    damaged.getColumnsBuilder().clearNames();
    for (boolean key : new boolean[] {true, false}) {
      assertEquals(BATCH, decoder.decode(record(key).build().toByteArray(), KNOWN));
      assertRefused(damaged, "name id 3");
    }
  }

  @Test
  void aFrameCannotOverwriteASharedEntry() throws IOException {
    RdfStreamFrame.Builder damaged = record(false);
    damaged.getColumnsBuilder().getNamesBuilder(0).setId(2);
    assertRefused(damaged, "overwrite");
    assertEquals(BATCH, decoder.decode(record(false).build().toByteArray(), KNOWN));
  }

  @Test
  void aKeyFrameWithOtherEntriesIsNotTrusted() throws IOException {
    RdfStreamFrame.Builder damaged = record(true);
    damaged.getColumnsBuilder().getNamesBuilder(0).setValues(0, "urn:forged");
    assertRefused(damaged, "hash");
  }

  @Test
  void aDependentFrameNeverDecodesWithoutItsMark() throws IOException {
    byte[] dependent = record(false).build().toByteArray();
    decoder.decode(record(true).build().toByteArray(), KNOWN);

    assertRefused(record(false).clearMetadata(), "no Jelly options");
    Frames.assertRefused(() -> decoder.decode(dependent), "needs the shared tables");
    Frames.assertRefused(() -> Frames.read(dependent), "options");
  }

  @Test
  void aRecordWithTablesHasOneFrame() throws IOException {
    byte[] standalone = new RecordEncoder(OPTIONS).encode(BATCH);
    byte[] dependent = record(false).build().toByteArray();
    Frames.assertRefused(() -> decoder.decode(delimited(standalone, dependent), KNOWN), "follows");
    Frames.assertRefused(() -> decoder.decode(delimited(dependent, dependent), KNOWN), "second");
  }

  @ParameterizedTest
  @CsvSource({"'', ends inside", "00, kind 0", "04, kind 4", "0301020304, cut short"})
  void aDamagedMark(String hex, String cause) throws IOException {
    assertRefused(record(false).putMetadata("jk", ByteString.fromHex(hex)), cause);
  }

  @Test
  void aMarkMayGrowInALaterRelease() throws IOException {
    RdfStreamFrame.Builder frame = record(false);
    frame.putMetadata("jk", frame.getMetadataOrThrow("jk").concat(ByteString.fromHex("ff00")));
    assertEquals(BATCH, decoder.decode(frame.build().toByteArray(), KNOWN));
  }

  @Test
  void theHashCoversEntriesTheirOrderTheirTableAndTheOptions() {
    assertThat(
            List.of(
                TABLES,
                tables(OPTIONS, "urn:p", "urn:s"),
                tables(OPTIONS, "urn:su", "rn:p"),
                tables(OPTIONS.withTables(128, 0, 0), "urn:s", "urn:p"),
                new SharedTables(OPTIONS, List.of("urn:s"), List.of("urn:p"), List.of())))
        .extracting(SharedTables::hash)
        .doesNotHaveDuplicates();
  }

  private void assertRefused(RdfStreamFrame.Builder frame, String cause) {
    Frames.assertRefused(() -> decoder.decode(frame.build().toByteArray(), KNOWN), cause);
  }

  private static SharedTables tables(JellyOptions options, String... names) {
    return new SharedTables(options, List.of(names), List.of(), List.of());
  }

  private static RdfStreamFrame.Builder record(boolean key) throws IOException {
    byte[] record = new RecordEncoder(OPTIONS).encode(BATCH, new StoredTables(TABLES, 0), key);
    return RdfStreamFrame.parseFrom(record).toBuilder();
  }
}
