package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.file.FileSourceSettings.RecordPer;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.rdf.StatementSink;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Groups one file's statements as {@code record.per} says, and has them cut into records. */
final class FileCutter implements StatementSink {
  interface Target {
    /** Takes a piece, and whether the file ends with it. */
    void accept(Piece piece, boolean last);
  }

  private final String fileUri;
  private final RecordPer per;
  private final boolean keyed;
  private final @Nullable Node targetGraph;
  private final RecordCutter cutter;
  private final Target target;
  private long toSkip;
  private @Nullable Node group;
  private boolean ending;
  private boolean ended;

  /** Leaves out the first statements, which were sent before, but still learns their keys. */
  FileCutter(FileSourceConfig config, String fileUri, long skip, Target target) {
    String graph = config.graph();
    this.fileUri = fileUri;
    this.per = config.recordPer();
    this.keyed = config.keyed();
    this.targetGraph = graph == null ? null : NodeFactory.createURI(graph);
    this.cutter = new RecordCutter(config.recordLimits(), fileUri, this::emit);
    this.target = target;
    this.toSkip = skip;
    useKey(Objects.requireNonNullElse(graph, fileUri));
  }

  @Override
  public void statement(Quad parsed) {
    Quad quad =
        targetGraph != null && parsed.isDefaultGraph()
            ? Quad.create(
                targetGraph, parsed.getSubject(), parsed.getPredicate(), parsed.getObject())
            : parsed;
    if (isGrouped()) {
      Node next = per == RecordPer.SUBJECT ? quad.getSubject() : quad.getGraph();
      if (!next.equals(group)) {
        group = next;
        useKey((per == RecordPer.GRAPH ? Grouping.GRAPH : Grouping.SUBJECT).key(next));
      }
    }
    if (toSkip == 0) {
      cutter.statement(quad);
      return;
    }
    cutter.continueKey();
    if (--toSkip % 4096 == 0) {
      RecordQueue.stopIfAsked();
    }
  }

  @Override
  public void prefix(String name, String iri) {
    cutter.prefix(name, iri);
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
