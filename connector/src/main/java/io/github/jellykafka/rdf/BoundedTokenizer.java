package io.github.jellykafka.rdf;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.apache.jena.atlas.io.PeekReader;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.riot.tokens.TokenizerWrapper;

/** Jena's tokenizer within the {@link Limits}: its parsers recurse, and a token has no bound. */
final class BoundedTokenizer extends TokenizerWrapper {
  private static final int BUFFER_CHARS = 4096;

  private final Run run;
  private int depth;

  private BoundedTokenizer(Tokenizer tokens, Run run) {
    super(tokens);
    this.run = run;
  }

  static Tokenizer of(Reader text) {
    Run run = new Run();
    Reader counted =
        new FilterReader(text) {
          @Override
          public int read(char[] target, int offset, int length) throws IOException {
            if (run.characters > Limits.TERM_LENGTH) {
              throw Limits.tooLong(run.line, run.column);
            }
            int count = super.read(target, offset, length);
            run.characters += count;
            return count;
          }
        };
    return of(PeekReader.make(counted, BUFFER_CHARS), run);
  }

  static Tokenizer of(String text) {
    return of(PeekReader.readString(text), new Run());
  }

  private static Tokenizer of(PeekReader text, Run run) {
    return new BoundedTokenizer(
        TokenizerText.create().source(text).errorHandler(TermProfile.FAIL).build(), run);
  }

  @Override
  public Token next() {
    Token token = super.next();
    run.characters = 0;
    run.line = token.getLine();
    run.column = token.getColumn();
    switch (token.getType()) {
      case LBRACKET, LPAREN, LBRACE, LT2, L_TRIPLE, L_ANN -> depth++;
      case RBRACKET, RPAREN, RBRACE, GT2, R_TRIPLE, R_ANN -> depth--;
      default -> {}
    }
    if (depth > Limits.NESTING) {
      throw Limits.tooDeep(Limits.NESTING, token.getLine(), token.getColumn());
    }
    return token;
  }

  /** The characters read since the last token, and where that token was. */
  private static final class Run {
    long characters;
    long line = 1;
    long column = 1;
  }
}
