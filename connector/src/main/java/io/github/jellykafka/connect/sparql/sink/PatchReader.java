package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.sparql.protocol.Refusals;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.RiotParseException;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.RiotLib;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenType;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.DataException;

/**
 * Reads the additions and deletions of an RDF Patch, leaving out aborted transactions. Jena's own
 * reader drops the first character of a {@code _:label}, which merges {@code _:a1} and {@code
 * _:b1}.
 */
final class PatchReader {
  record Row(Action action, Quad quad) {}

  private static final int NO_TRANSACTION = -1;
  private static final int MAX_DEPTH = 100;

  private final Tokenizer tokens;
  private final List<Row> rows = new ArrayList<>();
  private int transactionStart = NO_TRANSACTION;

  private PatchReader(String patch) {
    tokens =
        TokenizerText.create()
            .fromString(patch.startsWith("\uFEFF") ? patch.substring(1) : patch)
            .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
            .build();
  }

  /**
   * @throws DataException if the text is not a whole patch
   */
  static List<Row> read(String patch) {
    PatchReader reader = new PatchReader(patch);
    try {
      while (reader.tokens.hasNext()) {
        reader.row();
      }
    } catch (RuntimeException e) {
      throw Refusals.of("Not an RDF Patch", String.valueOf(e.getMessage()));
    }
    if (reader.transactionStart != NO_TRANSACTION) {
      throw new DataException("The patch ends inside a transaction: TX has no TC or TA");
    }
    return reader.rows;
  }

  private void row() {
    Token code = tokens.next();
    switch (code.isWord() ? code.getImage() : "") {
      case "A" -> rows.add(new Row(Action.INSERT, quad()));
      case "D" -> rows.add(new Row(Action.DELETE, quad()));
      case "TX", "TB" -> {
        require(transactionStart == NO_TRANSACTION, code, "a transaction inside a transaction");
        transactionStart = rows.size();
      }
      case "TC" -> transactionStart = NO_TRANSACTION;
      case "TA" -> {
        require(transactionStart != NO_TRANSACTION, code, "TA outside a transaction");
        rows.subList(transactionStart, rows.size()).clear();
        transactionStart = NO_TRANSACTION;
      }
      case "H" -> skip(2, 2);
      case "PA" -> skip(2, 3);
      case "PD" -> skip(1, 2);
      case "Z" -> {}
      default -> throw error(code, "expected A, D, TX, TC, TA, H, PA or PD");
    }
    expect(TokenType.DOT, "expected a dot");
  }

  private Quad quad() {
    Node subject = term(0);
    Node predicate = term(0);
    Node object = term(0);
    return Quad.create(atDot() ? Quad.defaultGraphIRI : term(0), subject, predicate, object);
  }

  private Node term(int depth) {
    Token token = next();
    if (token.hasType(TokenType.L_TRIPLE)) {
      require(depth < MAX_DEPTH, token, "triple terms nest more than " + MAX_DEPTH + " deep");
      Node triple = NodeFactory.createTripleTerm(term(depth + 1), term(depth + 1), term(depth + 1));
      expect(TokenType.R_TRIPLE, "expected )>>");
      return triple;
    }
    if (token.hasType(TokenType.IRI)) {
      return RiotLib.createIRIorBNode(token.getImage());
    }
    Node term = token.hasType(TokenType.PREFIXED_NAME) ? null : token.asNode();
    if (term == null) {
      throw error(token, "expected a term, with any IRI in full");
    }
    return term;
  }

  /** Never past the most that a row can hold, so that a missing dot cannot hide the next row. */
  private void skip(int least, int most) {
    for (int i = 0; i < least || (i < most && !atDot()); i++) {
      Token token = next();
      require(!token.hasType(TokenType.DOT), token, "the row ends too early");
    }
  }

  private boolean atDot() {
    return tokens.hasNext() && tokens.peek().hasType(TokenType.DOT);
  }

  private void expect(TokenType type, String problem) {
    Token token = next();
    require(token.hasType(type), token, problem);
  }

  private Token next() {
    if (!tokens.hasNext()) {
      throw new RiotParseException("it ends inside a row", tokens.getLine(), tokens.getColumn());
    }
    return tokens.next();
  }

  private static void require(boolean condition, Token token, String problem) {
    if (!condition) {
      throw error(token, problem);
    }
  }

  private static RiotParseException error(Token token, String problem) {
    return new RiotParseException(problem, token.getLine(), token.getColumn());
  }
}
