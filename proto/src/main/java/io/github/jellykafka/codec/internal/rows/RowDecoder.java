package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the rows of a Jelly 1.0 or 1.1 stream, in order. */
public final class RowDecoder {
  /** No term has this id. */
  private static final int ABSENT = TermDecoder.ABSENT;

  /** The place in {@link #standing} after those of the four positions. */
  private static final int OPEN_GRAPH = Position.OF_QUAD.size();

  private final WireInput in;
  private final TermResolver resolver;
  private final TermDecoder terms;
  private final RowMessage row;
  private final StatementsBuilder statements;

  /** The terms that stand for later rows: those of the last statement, and the open graph. */
  private final int[] standing = new int[OPEN_GRAPH + 1];

  /** Which of them are still ids of an earlier batch, and that batch's table. */
  private final @Nullable TermTable[] earlierTables = new TermTable[standing.length];

  public RowDecoder(
      WireInput in,
      TermResolver resolver,
      TermDecoder terms,
      RowMessage row,
      StatementsBuilder statements) {
    this.in = in;
    this.resolver = resolver;
    this.terms = terms;
    this.row = row;
    this.statements = statements;
  }

  public void startStream() {
    Arrays.fill(standing, ABSENT);
    Arrays.fill(earlierTables, null);
    terms.startSequence();
  }

  /** Notes that the statements so far have become a batch with this table. */
  public void continueAfter(TermTable finished) {
    for (int place = 0; place < standing.length; place++) {
      if (standing[place] != ABSENT && earlierTables[place] == null) {
        earlierTables[place] = finished;
      }
    }
  }

  /** Reads the rows at these ranges of the input. */
  public void read(IntList spans, JellyOptions options, Map<String, String> prefixes) {
    statements.reserve(spans.size() / 2);
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      int member = row.read();
      if (member == Tags.ROW_TRIPLE || member == Tags.ROW_QUAD) {
        statement(member == Tags.ROW_QUAD, options.physicalType());
      } else {
        apply(member, options, prefixes);
      }
    }
  }

  private void apply(int member, JellyOptions options, Map<String, String> prefixes) {
    switch (member) {
      case Tags.ROW_NAME -> row.setEntry(resolver.names);
      case Tags.ROW_PREFIX -> row.setEntry(resolver.prefixes);
      case Tags.ROW_DATATYPE -> row.setEntry(resolver.datatypes);
      case Tags.ROW_NAMESPACE -> {
        if (!options.allowsNamespaces()) {
          throw in.damaged("A Jelly 1.0 stream has a namespace declaration");
        }
        terms.declareNamespace(prefixes);
      }
      case Tags.ROW_OPTIONS -> {
        if (!row.options().equals(options)) {
          throw in.damaged("The options change within a stream of rows");
        }
      }
      default -> switchGraph(member == Tags.ROW_GRAPH_START, options.physicalType());
    }
  }

  private void switchGraph(boolean start, PhysicalType type) {
    if (type != PhysicalType.GRAPHS) {
      throw in.damaged("A stream of " + type + " has the start or end of a graph");
    }
    if (start == (standing[OPEN_GRAPH] != ABSENT)) {
      throw in.damaged(start ? "A graph starts inside another" : "A graph ends, but none is open");
    }
    int graph = start ? terms.resolve(Position.GRAPH) : ABSENT;
    if (start && graph == ABSENT) {
      throw in.damaged("The start of a graph does not name it");
    }
    stand(OPEN_GRAPH, start ? statements.terms().asGraph(graph) : ABSENT);
  }

  private void statement(boolean quad, PhysicalType type) {
    if (quad != (type == PhysicalType.QUADS)) {
      throw in.damaged("A stream of " + type + " has a " + (quad ? "quad" : "triple"));
    }
    int subject = term(Position.SUBJECT);
    int predicate = term(Position.PREDICATE);
    int object = term(Position.OBJECT);
    int graph =
        switch (type) {
          case TRIPLES -> TermTable.NONE;
          case QUADS -> term(Position.GRAPH);
          case GRAPHS -> standing(OPEN_GRAPH);
        };
    if (graph == ABSENT) {
      throw in.damaged("A triple is outside any graph");
    }
    statements.add(subject, predicate, object, graph);
  }

  private int term(Position position) {
    int id = terms.resolve(position);
    if (id != ABSENT) {
      stand(position.index, position == Position.GRAPH ? statements.terms().asGraph(id) : id);
    } else if (standing[position.index] == ABSENT) {
      throw in.damaged("The first statement has no " + position);
    }
    return standing(position.index);
  }

  private int standing(int place) {
    TermTable earlier = earlierTables[place];
    if (earlier != null) {
      stand(place, statements.terms().copy(earlier, standing[place]));
    }
    return standing[place];
  }

  private void stand(int place, int id) {
    standing[place] = id;
    // Storing a reference costs the collector more than reading it.
    if (earlierTables[place] != null) {
      earlierTables[place] = null;
    }
  }
}
