package io.github.jellykafka.rdf;

import static io.github.jellykafka.codec.internal.terms.TermTable.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.rdf.OpenBatch.Head;
import io.github.jellykafka.rdf.Unescaped.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads IRIs and prefixed names, by the base and the prefixes that are in force. */
final class IriReader {
  private final Tokens tokens;
  private final TextWindow text;
  private final OpenBatch batch;
  private final Unescaped token;
  private final boolean strict;
  private @Nullable BaseIri base;

  /** Numbers the prefixes by their bytes, from 1. */
  private final TermTableBuilder prefixes = new TermTableBuilder();

  private final List<Head> namespaces = new ArrayList<>();

  IriReader(Tokens tokens, OpenBatch batch, Reading reading) {
    this.tokens = tokens;
    this.text = tokens.text;
    this.batch = batch;
    this.strict = reading.strict();
    this.token = new Unescaped(text, strict);
    this.base = reading.base() == null ? null : new BaseIri(reading.base());
  }

  /** The id of the IRI or prefixed name that starts with this byte; none if there is neither. */
  int read(int first) throws IOException {
    if (first != '<') {
      return prefixedName();
    }
    if (text.peek(text.position + 1) == '<') {
      return NONE;
    }
    inBrackets();
    return batch.terms.iri(token.bytes, token.from, token.to);
  }

  /** Reads what follows the keyword BASE. */
  void declareBase() throws IOException {
    base = new BaseIri(declared());
  }

  /** Reads what follows the keyword PREFIX. */
  void declarePrefix() throws IOException {
    tokens.next();
    int from = text.position;
    int colon = tokens.endOfWord(from);
    if (text.peek(colon) != ':') {
      throw tokens.expected("a prefix and a colon");
    }
    String prefix = text.text(from, colon);
    int index = prefixes.iri(text.bytes, from, colon) - 1;
    text.position = colon + 1;
    String iri = declared();
    Head namespace = new Head(iri.getBytes(UTF_8));
    if (index == namespaces.size()) {
      namespaces.add(namespace);
    } else {
      namespaces.set(index, namespace);
    }
    batch.declare(prefix, iri);
  }

  private String declared() throws IOException {
    if (tokens.next() != '<') {
      throw tokens.expected("an IRI in angle brackets");
    }
    inBrackets();
    return token.toString();
  }

  /** Leaves the absolute IRI in the token. */
  private void inBrackets() throws IOException {
    int start = text.position;
    int close = tokens.endOfIri(start + 1);
    token.read(start + 1, close, tokens.escaped, Place.IRI);
    if (strict) {
      refuseBarredCharacters(start);
    }
    if (!TermRules.hasScheme(token.bytes, token.from, token.to)) {
      resolve(start);
    }
    text.position = close + 1;
  }

  private void refuseBarredCharacters(int start) {
    for (int i = token.from; i < token.to; i++) {
      if (TermRules.isBarredFromIris(token.bytes[i])) {
        throw text.error(
            start, "An IRI cannot hold U+%1$04X; write %%%1$02X".formatted(token.bytes[i]));
      }
    }
  }

  private void resolve(int start) {
    if (base == null) {
      throw text.error(start, BaseIri.missingFor(token.toString()));
    }
    try {
      token.set(base.resolve(token.toString()));
    } catch (RdfException e) {
      throw text.error(start, String.valueOf(e.getMessage()));
    }
  }

  private int prefixedName() throws IOException {
    int from = text.position;
    int colon = tokens.endOfWord(from);
    if (text.peek(colon) != ':') {
      return NONE;
    }
    int index = prefixes.iri(text.bytes, from, colon) - 1;
    if (index == namespaces.size()) {
      throw text.error(from, "Undefined prefix: " + text.text(from, colon));
    }
    int to = tokens.endOfLabel(colon + 1, true);
    token.read(colon + 1, to, tokens.escaped, Place.LOCAL_NAME);
    text.position = to;
    return batch.terms.iri(batch.idOf(namespaces.get(index)), token.bytes, token.from, token.to);
  }
}
