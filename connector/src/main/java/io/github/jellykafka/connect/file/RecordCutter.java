package io.github.jellykafka.connect.file;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.SeenHashes;
import io.github.jellykafka.connect.file.FileSourceSettings.RecordPer;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.rdf.BatchCutter;
import io.github.jellykafka.rdf.StatementSink;
import java.util.List;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Cuts one file's statements into the keyed pieces that become records. */
final class RecordCutter implements StatementSink {
  /** Kafka's framing of a batch and a record, header names, and a key converter's envelope. */
  private static final int FRAMING_BYTES = 384;

  /**
   * @param continues whether an earlier piece of the file has this key
   * @param last whether the file ends with it
   * @param bytes a bound on its size
   */
  record Piece(RdfBatch batch, @Nullable String key, boolean continues, boolean last, long bytes) {}

  interface Target {
    void accept(Piece piece);
  }

  private final RecordPer per;
  private final boolean keyed;
  private final @Nullable Node targetGraph;
  private final int fixedBytes;
  private final BatchCutter cutter;
  private final Target target;
  private final SeenHashes seen = new SeenHashes();
  private long toSkip;
  private @Nullable Node group;
  private String key;
  private boolean continues;
  private boolean ending;
  private boolean ended;

  /** Leaves out the first statements, which were sent before, but still learns their keys. */
  RecordCutter(FileSourceConfig config, String fileUri, long skip, Target target) {
    String graph = config.graph();
    this.per = config.recordPer();
    this.keyed = config.keyed();
    this.targetGraph = graph == null ? null : NodeFactory.createURI(graph);
    this.fixedBytes = FRAMING_BYTES + fileUri.length();
    this.cutter = new BatchCutter(config.maxStatements(), config.maxBytes(), this::emit);
    this.target = target;
    this.toSkip = skip;
    this.key = Objects.requireNonNullElse(graph, fileUri);
    cutter.reserve(fixedBytes + 3 * key.length());
  }

  @Override
  public void statement(Quad parsed) {
    Quad quad =
        targetGraph != null && parsed.isDefaultGraph()
            ? Quad.create(
                targetGraph, parsed.getSubject(), parsed.getPredicate(), parsed.getObject())
            : parsed;
    if (per == RecordPer.SUBJECT || per == RecordPer.GRAPH) {
      Node next = per == RecordPer.SUBJECT ? quad.getSubject() : quad.getGraph();
      if (!next.equals(group)) {
        startGroup(next);
      }
    }
    if (toSkip == 0) {
      cutter.statement(quad);
      return;
    }
    continues = true;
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
    cutter.flush();
    if (!ended) {
      // An empty file is an empty document, but it has no subject or graph to replace.
      continues |= per == RecordPer.SUBJECT || per == RecordPer.GRAPH;
      emit(RdfBatch.of(List.of()));
    }
  }

  private void startGroup(Node next) {
    String nextKey = (per == RecordPer.GRAPH ? Grouping.GRAPH : Grouping.SUBJECT).key(next);
    cutter.reserve(fixedBytes + 3 * nextKey.length());
    group = next;
    key = nextKey;
    continues = keyed && !seen.add(nextKey);
  }

  private void emit(RdfBatch batch) {
    ended = ending;
    target.accept(
        new Piece(batch, keyed ? key : null, keyed && continues, ending, cutter.lastBytes()));
    continues = true;
  }
}
