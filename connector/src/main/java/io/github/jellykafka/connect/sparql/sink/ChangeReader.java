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
  private final StepWriter writer;

  ChangeReader(SparqlSinkConfig config) {
    this.mode = config.mode();
    this.writer = new StepWriter(config);
  }

  /** The record's change. A bad record becomes one too, so that it is dealt with in its turn. */
  Change read(SinkRecord record) {
    Piece piece = null;
    try {
      writer.begin();
      String patch = patchOf(record);
      if (patch != null) {
        PatchReader.read(patch).forEach(row -> writer.add(row.action(), row.quad()));
        return new Change(record, writer.end(), null, null);
      }
      if (mode == Mode.REPLACE) {
        piece = pieceOf(record);
        return new Change(record, replacement(piece, RdfValues.toBatch(record)), piece, null);
      }
      RdfBatch batch = RdfValues.toBatch(record);
      if (batch != null) {
        Action action = mode == Mode.DELETE ? Action.DELETE : Action.INSERT;
        batch.quads().forEach(quad -> writer.add(action, quad));
      }
      return new Change(record, writer.end(), null, null);
    } catch (DataException e) {
      return new Change(record, List.of(), piece, e);
    }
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

  private List<Step> replacement(Piece piece, @Nullable RdfBatch batch) {
    List<Step> steps = new ArrayList<>();
    if (piece.first()) {
      steps.add(Step.drop(piece.graph()));
    }
    if (batch != null) {
      for (Quad quad : batch.quads()) {
        if (!quad.isDefaultGraph() && !writer.nameOf(quad.getGraph()).equals(piece.graph())) {
          throw TermText.refusal(
              "A statement is in another graph than the key names", quad.getGraph().toString());
        }
        writer.add(Action.INSERT, quad);
      }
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
