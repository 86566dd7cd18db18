package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.jena.riot.out.NodeFmtLib;
import org.jspecify.annotations.Nullable;

/**
 * What a record is keyed or split by. A key is an IRI as it is, or {@code _:} and a blank node's
 * label. The default graph has the key {@value #DEFAULT_GRAPH_KEY}.
 */
public enum Grouping {
  /** A blank node belongs to the subject that first refers to it. */
  SUBJECT,
  GRAPH;

  public static final String DEFAULT_GRAPH_KEY = "default";

  /** The statements that share a key. */
  public record Part(String key, RdfBatch batch) {}

  /**
   * The key of a whole record: its first subject that is an IRI, failing that its first subject; or
   * its graph. An empty record has none.
   *
   * @throws FunctionException if the record has several graphs, since sinks replace graphs by key
   */
  public @Nullable String keyOf(RdfBatch batch) {
    if (batch.size() == 0) {
      return null;
    }
    PackedStatements statements = batch.packed();
    int id = this == SUBJECT ? leadingSubject(statements) : onlyGraph(statements);
    return Terms.key(new RdfTerm(statements.terms(), id));
  }

  /** The record's parts in order of appearance. Each statement is in exactly one. */
  public List<Part> split(RdfBatch batch) {
    PackedStatements statements = batch.packed();
    Position position = this == SUBJECT ? Position.SUBJECT : Position.GRAPH;
    UnaryOperator<RdfTerm> ownerOf = this == SUBJECT ? new Owners(statements)::of : graph -> graph;
    Map<RdfTerm, Integer> groups = new LinkedHashMap<>();
    int[] groupOfRow = new int[statements.size()];
    for (int row = 0; row < groupOfRow.length; row++) {
      int id = statements.term(row, position);
      groupOfRow[row] =
          row > 0 && id == statements.term(row - 1, position)
              ? groupOfRow[row - 1]
              : groups.computeIfAbsent(
                  ownerOf.apply(new RdfTerm(statements.terms(), id)), unused -> groups.size());
    }
    List<PackedStatements> rows = statements.split(groupOfRow, groups.size());
    List<Part> parts = new ArrayList<>(groups.size());
    groups.forEach(
        (term, group) ->
            parts.add(new Part(Terms.key(term), batch.withStatements(rows.get(group)))));
    return parts;
  }

  private static int leadingSubject(PackedStatements statements) {
    for (int row = 0; row < statements.size(); row++) {
      if (statements.terms().kind(statements.subject(row)) == TermKind.IRI) {
        return statements.subject(row);
      }
    }
    return statements.subject(0);
  }

  private static int onlyGraph(PackedStatements statements) {
    TermTable terms = statements.terms();
    int graph = statements.graph(0);
    for (int row = 1; row < statements.size(); row++) {
      if (!terms.same(statements.graph(row - 1), statements.graph(row))) {
        throw new FunctionException(
            "A record cannot be keyed by graph when it holds several: %s and %s"
                .formatted(describe(terms, graph), describe(terms, statements.graph(row))));
      }
    }
    return graph;
  }

  private static String describe(TermTable terms, int graph) {
    return graph == TermTable.NONE
        ? "the default graph"
        : NodeFmtLib.strNT(new RdfTerm(terms, graph).toNode());
  }

  /** Follows blank nodes up to the subject that they describe a part of. */
  private static final class Owners {
    private final Map<RdfTerm, RdfTerm> referrers = new HashMap<>();
    private final Map<RdfTerm, RdfTerm> owners = new HashMap<>();

    Owners(PackedStatements statements) {
      TermTable terms = statements.terms();
      for (int row = 0; row < statements.size(); row++) {
        int subject = statements.subject(row);
        int object = statements.object(row);
        if (terms.kind(object) == TermKind.BLANK && !terms.same(object, subject)) {
          referrers.putIfAbsent(new RdfTerm(terms, object), new RdfTerm(terms, subject));
        }
      }
    }

    RdfTerm of(RdfTerm subject) {
      if (subject.kind() != RdfTerm.Kind.BLANK_NODE) {
        return subject;
      }
      // The path ends a cycle, and is remembered so that a long list takes linear time.
      Set<RdfTerm> path = new LinkedHashSet<>();
      RdfTerm term = subject;
      while (!owners.containsKey(term) && referrers.containsKey(term) && path.add(term)) {
        term = referrers.get(term);
      }
      RdfTerm owner = owners.getOrDefault(term, term);
      path.forEach(step -> owners.put(step, owner));
      return owner;
    }
  }
}
