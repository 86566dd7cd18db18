package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.connect.sparql.protocol.Refusals;
import io.github.jellykafka.connect.sparql.sink.Change.Piece;
import io.github.jellykafka.connect.sparql.sink.SparqlSinkConfig.Mode;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.TermSpeller;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Works out what a record means in the sink's mode. */
final class ChangeReader {
  private static final RdfBatch NOTHING = RdfBatch.of(List.of());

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
      String patch = patchOf(record);
      if (patch != null) {
        return checked(patch(record, PatchReader.read(patch)));
      }
      piece = mode == Mode.REPLACE ? pieceOf(record) : null;
      RdfBatch batch = packed(Objects.requireNonNullElse(RdfValues.toBatch(record), NOTHING));
      Action action = mode == Mode.DELETE ? Action.DELETE : Action.INSERT;
      List<Step> steps = writer.steps(batch.packed(), row -> action);
      return piece == null
          ? new Change(record, steps, batch, null, null)
          : checked(new Change(record, replacement(piece, steps), batch, piece, null));
    } catch (DataException e) {
      return new Change(record, List.of(), NOTHING, piece, e);
    } catch (RdfException e) {
      return new Change(record, List.of(), NOTHING, piece, new DataException(e.getMessage(), e));
    }
  }

  private Change patch(SinkRecord record, List<PatchReader.Row> rows) {
    RdfBatch batch = packed(RdfBatch.of(rows.stream().map(PatchReader.Row::quad).toList()));
    List<Step> steps = writer.steps(batch.packed(), row -> rows.get(row).action());
    return new Change(record, steps, batch, null, null);
  }

  /** A batch of quads would be packed anew at each use. */
  private static RdfBatch packed(RdfBatch batch) {
    return RdfBatch.of(TermSpeller.statementsOf(batch), Map.of());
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
    return new Piece(writer.graphOfKey(key), first);
  }

  private static List<Step> replacement(Piece piece, List<Step> insertions) {
    List<Step> steps = new ArrayList<>();
    if (piece.first()) {
      steps.add(Step.drop(piece.graph()));
    }
    for (Step step : insertions) {
      boolean named = step.lines().statements().graph(step.from()) != TermTable.NONE;
      if (named && !step.graph().equals(piece.graph())) {
        throw Refusals.of("A statement is in another graph than the key names", step.graph());
      }
      steps.add(step.in(piece.graph()));
    }
    return steps;
  }

  private static @Nullable String textOf(@Nullable Object data) {
    if (data instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return data instanceof String text ? text : null;
  }
}
