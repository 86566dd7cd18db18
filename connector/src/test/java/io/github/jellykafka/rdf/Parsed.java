package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.jena.riot.lang.LangNQuads;
import org.apache.jena.riot.lang.LangNTriples;
import org.apache.jena.riot.lang.LangTriG;
import org.apache.jena.riot.lang.LangTurtle;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/** What our parser or Jena's made of a document, up to its error if it has one. */
final class Parsed implements Consumer<RdfBatch> {
  static final String BASE = "http://example.org/base/file";

  static {
    JenaSystem.init();
  }

  final List<Quad> quads = new ArrayList<>();

  /** The prefixes, by the number of statements before them. */
  final Map<Integer, Map<String, String>> prefixes = new LinkedHashMap<>();

  @Nullable String error;

  static RdfInput input(RdfSyntax syntax) {
    return RdfInput.of(syntax).withBase(BASE).withScope("S");
  }

  static Parsed byUs(RdfSyntax syntax, String document) {
    return byUs(syntax, new ByteArrayInputStream(document.getBytes(UTF_8)));
  }

  static Parsed byUs(RdfSyntax syntax, InputStream document) {
    Parsed parsed = new Parsed();
    try {
      input(syntax).parse(document, parsed);
    } catch (RdfException e) {
      parsed.error = e.getMessage();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return parsed;
  }

  static Parsed byJena(RdfSyntax syntax, String document) {
    Parsed parsed = new Parsed();
    QuadPacker packer = new QuadPacker(parsed);
    TermProfile profile = new TermProfile(BASE, new Labels("S", false), true);
    boolean lines = syntax == RdfSyntax.NTRIPLES || syntax == RdfSyntax.NQUADS;
    try {
      // Jena by itself lets a statement run over several lines.
      for (String part : lines ? document.lines().toList() : List.of(document)) {
        Tokenizer tokens =
            TokenizerText.create().fromString(part).errorHandler(TermProfile.FAIL).build();
        switch (syntax) {
          case NTRIPLES -> new LangNTriples(tokens, profile, packer).parse();
          case NQUADS -> new LangNQuads(tokens, profile, packer).parse();
          case TRIG -> new LangTriG(tokens, profile, packer).parse();
          default -> new LangTurtle(tokens, profile, packer).parse();
        }
      }
      packer.flush();
    } catch (RuntimeException e) {
      parsed.error = e.toString();
    }
    return parsed;
  }

  /** Gives a few bytes at a time, and now and then has none at hand. */
  static InputStream trickle(byte[] document, Random random, int mostBytes) {
    return new ByteArrayInputStream(document) {
      @Override
      public synchronized int read(byte[] target, int offset, int length) {
        return super.read(target, offset, Math.min(length, 1 + random.nextInt(mostBytes)));
      }

      @Override
      public synchronized int available() {
        return random.nextInt(4) == 0 ? 0 : super.available();
      }
    };
  }

  @Override
  public void accept(RdfBatch batch) {
    if (!batch.prefixes().isEmpty()) {
      prefixes.computeIfAbsent(quads.size(), at -> new LinkedHashMap<>()).putAll(batch.prefixes());
    }
    quads.addAll(batch.quads());
  }

  boolean hasSameContent(Parsed other) {
    return quads.equals(other.quads) && prefixes.toString().equals(other.prefixes.toString());
  }
}
