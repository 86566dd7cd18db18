package io.github.jellykafka.connect.file;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.connect.file.FileSourceSettings.RecordPer;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.functions.Terms;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups one file's statements as {@code record.per} says, and has them cut into records. */
final class FileCutter implements Consumer<RdfBatch> {
  interface Target {
    /** Takes a piece, and whether the file ends with it. */
    void accept(Piece piece, boolean last);
  }

  private final String fileUri;
  private final RecordPer per;
  private final boolean keyed;
  private final @Nullable String targetGraph;
  private final RecordCutter cutter;
  private final Target target;
  private long toSkip;
  private @Nullable RdfTerm group;
  private boolean ending;
  private boolean ended;

  /** Leaves out the first statements, which were sent before, but still learns their keys. */
  FileCutter(FileSourceConfig config, String fileUri, long skip, Target target) {
    this.fileUri = fileUri;
    this.per = config.recordPer();
    this.keyed = config.keyed();
    this.targetGraph = config.graph();
    this.cutter = new RecordCutter(config.recordLimits(), fileUri, this::emit);
    this.target = target;
    this.toSkip = skip;
    useKey(Objects.requireNonNullElse(targetGraph, fileUri));
  }

  @Override
  public void accept(RdfBatch batch) {
    RecordQueue.stopIfAsked();
    cutter.addPrefixes(batch.prefixes());
    PackedStatements statements =
        targetGraph == null ? batch.packed() : batch.packed().inGraph(targetGraph, true);
    for (int row = 0; row < statements.size(); ) {
      int end = isGrouped() ? enterGroup(statements, row) : statements.size();
      cutter.add(statements, row + skip(end - row), end);
      row = end;
    }
  }

  /** Hands over the last piece. It is empty if nothing is left, so that the end gets an offset. */
  void finish() {
    ending = true;
    if (isGrouped()) {
      // An empty file is an empty document, but it has no subject or graph to replace.
      cutter.flush();
    } else {
      cutter.flushEvenIfEmpty();
    }
    if (!ended) {
      emit(Piece.endOf(fileUri));
    }
  }

  /** Takes up the key of this row, and returns the end of the run of rows that share it. */
  private int enterGroup(PackedStatements statements, int row) {
    Position position = per == RecordPer.SUBJECT ? Position.SUBJECT : Position.GRAPH;
    TermTable terms = statements.terms();
    int id = statements.term(row, position);
    RdfTerm next = new RdfTerm(terms, id);
    if (!next.equals(group)) {
      group = next;
      useKey(Terms.key(next));
    }
    int end = row + 1;
    while (end < statements.size() && terms.same(id, statements.term(end, position))) {
      end++;
    }
    return end;
  }

  /** How many of the next rows were sent before. */
  private int skip(int rows) {
    int skipped = (int) Math.min(toSkip, rows);
    if (skipped > 0) {
      toSkip -= skipped;
      cutter.continueKey();
    }
    return skipped;
  }

  private boolean isGrouped() {
    return per == RecordPer.SUBJECT || per == RecordPer.GRAPH;
  }

  private void useKey(String key) {
    cutter.useKey(keyed ? key : null);
  }

  private void emit(Piece piece) {
    ended = ending;
    target.accept(piece, ending);
  }
}
