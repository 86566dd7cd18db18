package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import io.github.jellykafka.connect.sparql.sink.Change.Piece;
import io.github.jellykafka.connect.sparql.sink.SparqlSinkConfig.Mode;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Works out what a record means in the sink's mode. */
final class ChangeReader {
  private final Mode mode;
  private final boolean keepsBlankNodes;
  private final StepWriter writer;

  ChangeReader(SparqlSinkConfig config) {
    this.mode = config.mode();
    this.keepsBlankNodes = config.keepsBlankNodes();
    this.writer = new StepWriter(config);
  }

  /** The record's change. A bad record becomes one too, so that it is dealt with in its turn. */
  Change read(SinkRecord record) {
    Piece piece = null;
    try {
      writer.begin();
      String patch = patchOf(record);
      if (patch != null) {
        List<PatchReader.Row> rows = PatchReader.read(patch);
        rows.forEach(row -> writer.add(row.action(), row.quad()));
        List<Quad> quads = rows.stream().map(PatchReader.Row::quad).toList();
        return checked(new Change(record, writer.end(), quads, null, null));
      }
      piece = mode == Mode.REPLACE ? pieceOf(record) : null;
      RdfBatch batch = RdfValues.toBatch(record);
      List<Quad> quads = batch == null ? List.of() : batch.quads();
      if (piece != null) {
        return checked(new Change(record, replacement(piece, quads), quads, piece, null));
      }
      Action action = mode == Mode.DELETE ? Action.DELETE : Action.INSERT;
      quads.forEach(quad -> writer.add(action, quad));
      return new Change(record, writer.end(), quads, null, null);
    } catch (DataException e) {
      return new Change(record, List.of(), List.of(), piece, e);
    }
  }

  /** A node that stays blank is new in each request, so it is safe only behind a drop. */
  private Change checked(Change change) {
    Piece piece = change.piece();
    if (keepsBlankNodes && (piece == null || !piece.first()) && change.hasBlankNodes()) {
      throw new DataException(
          "Only a record that replaces its graph can keep blank nodes, and not a patch or a later"
              + " piece. Put the graph in one record, or set "
              + SparqlSinkConfig.BLANK_NODES
              + "=skolemize.");
    }
    return change;
  }

  private @Nullable String patchOf(SinkRecord record) {
    if (mode != Mode.PATCH || record.value() == null) {
      return RdfValues.patchOf(record);
    }
    String text = textOf(record.value());
    if (text == null) {
      throw new DataException("In patch mode a value must be RDF Patch text, not statements");
    }
    return text;
  }

  private Piece pieceOf(SinkRecord record) {
    String key = textOf(record.key());
    if (key == null) {
      throw new DataException(
          "In replace mode the key must be a string that names the graph, but it is "
              + (record.key() == null
                  ? "missing"
                  : "a " + record.key().getClass().getSimpleName()));
    }
    boolean first =
        record.value() == null
            || record.headers().lastWithName(RecordPieces.CONTINUES_HEADER) == null;
    try {
      return new Piece(writer.nameOf(GraphKeys.graphOf(key)), first);
    } catch (DataException e) {
      throw new DataException("The key does not name a graph. " + e.getMessage(), e);
    }
  }

  private List<Step> replacement(Piece piece, List<Quad> quads) {
    List<Step> steps = new ArrayList<>();
    if (piece.first()) {
      steps.add(Step.drop(piece.graph()));
    }
    for (Quad quad : quads) {
      if (!quad.isDefaultGraph() && !writer.nameOf(quad.getGraph()).equals(piece.graph())) {
        throw TermText.refusal(
            "A statement is in another graph than the key names", quad.getGraph().toString());
      }
      writer.add(Action.INSERT, quad);
    }
    writer.end().forEach(step -> steps.add(step.in(piece.graph())));
    return steps;
  }

  private static @Nullable String textOf(@Nullable Object data) {
    if (data instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return data instanceof String text ? text : null;
  }
}
