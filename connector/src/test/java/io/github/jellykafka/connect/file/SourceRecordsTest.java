package io.github.jellykafka.connect.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.HeaderText;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How files become records, and how a task goes on from an offset. */
class SourceRecordsTest {
  private static final String GRAPHS =
      "<a:g> { <a:s> <a:p> 1, [] . <a:t> <a:p> _:x } <a:t> <a:p> [] . <a:g> { <a:s> <a:p> _:x }";

  @TempDir Path directory;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private static List<SourceRecord> read(Path path, List<SourceRecord> before, String... settings) {
    try (SourceRun run = new SourceRun(path, settings).startAfter(before)) {
      return run.finish().records;
    }
  }

  /** Each record as its key, a plus if it continues, and its size. */
  private static List<String> shapes(List<SourceRecord> records) {
    return records.stream()
        .map(
            record ->
                record.key()
                    + (HeaderText.of(record, RecordPieces.CONTINUES_HEADER) == null ? " " : " +")
                    + RdfValues.toBatch(record).size())
        .toList();
  }

  @Test
  void cutsAndKeysRecordsAsAsked() throws IOException {
    Path file = file("a.trig", GRAPHS);
    String uri = file.toUri().toString();
    assertThat(shapes(read(file, List.of(), "record.max.statements=3")))
        .containsExactly(uri + " 3", uri + " +2");
    assertThat(shapes(read(file, List.of(), "record.max.statements=3", "record.key=false")))
        .containsExactly("null 3", "null 2");
    assertThat(shapes(read(file, List.of(), "record.per=subject")))
        .containsExactly("a:s 2", "a:t 2", "a:s +1");
    assertThat(shapes(read(file, List.of(), "record.per=graph")))
        .containsExactly("a:g 3", "default 1", "a:g +1");
    assertThat(shapes(read(file, List.of(), "record.per=graph", "graph=a:target")))
        .containsExactly("a:g 3", "a:target 1", "a:g +1");
    assertThat(
            shapes(
                read(file, List.of(), "record.per=file", "graph=a:x", "record.max.statements=1")))
        .containsExactly("a:x 5");
  }

  @Test
  void aGraphTooLargeForOneRecordContinuesInOthers() throws IOException {
    Path file = file("a.nq", ("<a:s> <a:p> \"" + "x".repeat(1000) + "\" <a:g> .\n").repeat(5));
    assertThat(shapes(read(file, List.of(), "record.per=graph", "record.max.bytes=4096")))
        .containsExactly("a:g 2", "a:g +2", "a:g +1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"batch", "subject", "graph"})
  void resumesAfterAnyRecordWithTheSameKeysAndBlankNodes(String per) throws IOException {
    Path file = file("a.trig", GRAPHS);
    String[] settings = {"record.per=" + per, "record.max.statements=2"};
    List<SourceRecord> all = read(file, List.of(), settings);
    for (int sent = 1; sent <= all.size(); sent++) {
      List<SourceRecord> rest = read(file, all.subList(0, sent), settings);
      assertThat(shapes(rest)).isEqualTo(shapes(all.subList(sent, all.size())));
      assertThat(SourceRun.quads(rest)).isEqualTo(SourceRun.quads(all.subList(sent, all.size())));
    }
  }

  @Test
  void twoFilesNeverShareABlankNode() throws IOException {
    file("a.nt", "_:b0 <a:p> <a:o> .");
    file("b.nt", "_:b0 <a:p> <a:o> .");
    assertThat(SourceRun.quads(read(directory, List.of()))).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void anEmptyFileEndsWithAnEmptyRecord() throws IOException {
    List<SourceRecord> records = read(file("a.nt", ""), List.of(), "graph=a:g");
    assertThat(shapes(records)).containsExactly("a:g 0");
    assertThat(records.get(0).sourceOffset().get("done")).isEqualTo(true);
  }

  @Test
  void goesOnFromAnOffsetOfTheFirstRelease() throws IOException {
    Path file = file("a.nt", "_:a <a:p> \"1\" .\n_:a <a:p> \"2\" .\n");
    try (SourceRun run = new SourceRun(file)) {
      run.offsets.put(
          Map.of("file", file.toUri().toString()),
          Map.of(
              "statements",
              1L,
              "done",
              false,
              "size",
              32L,
              "times",
              "2027-01-01T00:00:00Z 2027-01-01T00:00:00Z",
              "checksum",
              "09454c99d1972c66",
              "scope",
              "k3PqZ0aYbC9d"));
      assertThat(run.start().finish().quads())
          .singleElement()
          .satisfies(
              quad -> {
                assertThat(quad.getSubject().getBlankNodeLabel()).isEqualTo("k3PqZ0aYbC9da");
                assertThat(quad.getObject().getLiteralLexicalForm()).isEqualTo("2");
              });
    }
  }

  @Test
  void anOversizedStatementStopsItsFileAndNamesTheSettings() throws IOException {
    Path file = file("a.ttl", "<a:s> <a:p> 1, '" + "x".repeat(9000) + "', 3 .");
    try (SourceRun run = new SourceRun(file, "producer.override.max.request.size=8000")) {
      assertThatThrownBy(() -> run.start().finish())
          .hasMessageContainingAll(
              "a.ttl: statement 2", "record.max.bytes", "max.request.size", "max.message.bytes");
      assertThat(run.quads()).hasSize(1);
    }
  }

  @Test
  void theLastTermOfACutFileIsNeverSent() throws IOException {
    try (SourceRun run =
        new SourceRun(file("a.ttl", "<a:s> <a:p> 1, 2,\n 34"), "record.max.statements=1")) {
      assertThatThrownBy(() -> run.start().finish()).hasMessageContaining("a.ttl: line 2, column");
      // The record of 2 was still open: it waits to learn whether it is the file's last.
      assertThat(run.quads())
          .extracting(quad -> quad.getObject().getLiteralValue())
          .containsExactly(1);
    }
  }

  @Test
  void aRecordThatTheWorkerDropsHoldsBackEveryLaterOffset() throws IOException {
    Path file = file("a.ttl", "<a:s> <a:p> 1, 2, 3 .");
    try (SourceRun run =
        new SourceRun(file, "record.max.statements=1", "files.after.read=delete")) {
      run.acknowledging = false;
      run.start().pollUntil(() -> run.records.size() == 3);
      run.acknowledge(run.records.get(0));
      run.acknowledge(run.records.get(2));
      run.drop(run.records.get(1));
      assertThatThrownBy(run.task::poll)
          .hasMessageContainingAll("a.ttl", "did not reach Kafka", "statements=1");
      assertThat(run.records)
          .extracting(r -> (Object) r.sourceOffset().get("statements"))
          .containsOnly(1L);
    }
    assertThat(file).exists();
  }
}
