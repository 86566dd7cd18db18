package io.github.jellykafka.gateway.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.Map;

/**
 * Estimates the most bytes that statements take in any one form: packed, in a format, or as the
 * nodes that a stream's filter makes. Their packed size alone would let a window of a few records
 * stand for gigabytes of text.
 */
final class Weight {
  private static final int BATCH = 256;
  private static final int TERM = 40;

  /** Jena keeps the tree of such a literal beside its text. */
  private static final byte[] XML_LITERAL =
      "http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral".getBytes(UTF_8);

  private static final int XML_TREE = 12;

  private Weight() {}

  static long of(RdfBatch batch) {
    PackedStatements statements = batch.packed();
    long weight = BATCH;
    for (Position position : Position.OF_QUAD) {
      for (int row = 0; row < statements.size(); row++) {
        weight += of(statements.terms(), statements.term(row, position));
      }
    }
    for (Map.Entry<String, String> prefix : batch.prefixes().entrySet()) {
      weight += 2L * TERM + prefix.getKey().length() + prefix.getValue().length();
    }
    return Math.max(weight, batch.byteSize());
  }

  private static long of(TermTable terms, int id) {
    return switch (terms.kind(id)) {
      case TermKind.DEFAULT_GRAPH -> 0;
      case TermKind.TRIPLE -> ofTripleTerm(terms, id);
      case TermKind.LITERAL -> {
        long growth = terms.hasText(terms.qualifier(id), XML_LITERAL) ? XML_TREE : 1;
        yield TERM + growth * terms.length(id) + terms.textLength(terms.qualifier(id));
      }
      default -> (long) TERM + terms.textLength(id);
    };
  }

  private static long ofTripleTerm(TermTable terms, int id) {
    long weight = TERM;
    for (Position position : Position.OF_TRIPLE) {
      weight += of(terms, terms.part(id, position));
    }
    return weight;
  }
}
