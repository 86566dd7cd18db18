package io.github.jellykafka.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * Matches a record in which any subject, predicate, object or graph is an IRI with one of the given
 * prefixes, also inside a triple term. Datatypes do not count.
 */
public final class VocabularyFilter implements Predicate<RdfBatch> {
  private final byte[][] prefixes;

  public VocabularyFilter(String... prefixes) {
    this(List.of(prefixes));
  }

  public VocabularyFilter(Collection<String> prefixes) {
    if (prefixes.isEmpty() || prefixes.contains("")) {
      throw new IllegalArgumentException("A vocabulary needs IRI prefixes, none of them empty");
    }
    this.prefixes = prefixes.stream().map(prefix -> prefix.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  @Override
  public boolean test(RdfBatch batch) {
    PackedStatements statements = batch.packed();
    boolean[] tried = new boolean[statements.terms().count()];
    return matches(statements, Position.PREDICATE, tried)
        || matches(statements, Position.OBJECT, tried)
        || matches(statements, Position.SUBJECT, tried)
        || (statements.hasNamedGraphs() && matches(statements, Position.GRAPH, tried));
  }

  /** Tries each of the batch's own terms once, and each of the shared tables once for a run. */
  private boolean matches(PackedStatements statements, Position position, boolean[] tried) {
    int last = TermTable.NONE;
    for (int row = 0; row < statements.size(); row++) {
      int id = statements.term(row, position);
      if ((id < 0 ? id != last : !tried[id]) && matches(statements.terms(), id)) {
        return true;
      }
      tried[Math.max(id, 0)] = true;
      last = id;
    }
    return false;
  }

  private boolean matches(TermTable terms, int id) {
    return switch (terms.kind(id)) {
      case TermKind.IRI -> hasPrefix(terms, id);
      case TermKind.TRIPLE ->
          Position.OF_TRIPLE.stream().anyMatch(part -> matches(terms, terms.part(id, part)));
      default -> false;
    };
  }

  private boolean hasPrefix(TermTable terms, int iri) {
    for (byte[] prefix : prefixes) {
      if (terms.startsWith(iri, prefix)) {
        return true;
      }
    }
    return false;
  }
}
