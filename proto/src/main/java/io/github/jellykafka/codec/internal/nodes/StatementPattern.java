package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Utf8;
import java.util.function.IntPredicate;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** Picks the statements that have given nodes at given positions. */
public final class StatementPattern {
  private StatementPattern() {}

  /**
   * The statements that match, or those that do not.
   *
   * @param pattern has {@link Node#ANY} where any term will do
   */
  public static PackedStatements select(PackedStatements all, Quad pattern, boolean matching) {
    boolean[] differs = new boolean[all.size()];
    compare(all, Position.GRAPH, pattern.getGraph(), differs);
    compare(all, Position.SUBJECT, pattern.getSubject(), differs);
    compare(all, Position.PREDICATE, pattern.getPredicate(), differs);
    compare(all, Position.OBJECT, pattern.getObject(), differs);
    int[] rows = new int[all.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      // Without a branch, which the processor could not foresee.
      rows[count] = row;
      count += differs[row] == matching ? 0 : 1;
    }
    return count == all.size() ? all : all.select(rows, 0, count);
  }

  @SuppressWarnings("ReferenceEquality") // Jena has one wildcard.
  private static void compare(
      PackedStatements all, Position position, Node wanted, boolean[] differs) {
    if (wanted == Node.ANY) {
      return;
    }
    IntPredicate test = test(all.terms(), position, wanted);
    // No term has this id.
    int matched = Integer.MIN_VALUE;
    for (int row = 0; row < differs.length; row++) {
      int id = all.term(row, position);
      if (id != matched && test.test(id)) {
        matched = id;
      }
      differs[row] |= id != matched;
    }
  }

  private static IntPredicate test(TermTable terms, Position position, Node wanted) {
    if (position == Position.GRAPH && Quad.isDefaultGraph(wanted)) {
      return id -> id == TermTable.NONE;
    }
    if (position == Position.GRAPH && Quad.isUnionGraph(wanted)) {
      return id -> id != TermTable.NONE;
    }
    if (wanted.isURI()) {
      byte[] iri = Utf8.encode(wanted.getURI());
      // A shared IRI is in one piece, so its length tells most others apart.
      return id ->
          (id > 0 || terms.length(id) == iri.length)
              && terms.kind(id) == TermKind.IRI
              && terms.hasText(id, iri);
    }
    try {
      PackedStatements packed =
          NodePacker.pack(new Quad[] {new Quad(Quad.defaultGraphIRI, wanted, wanted, wanted)});
      return id -> terms.same(id, packed.terms(), packed.object(0));
    } catch (JellyException e) {
      throw new IllegalArgumentException(
          "The " + position + " of a pattern must be an RDF term or Node.ANY, not " + wanted, e);
    }
  }
}
