package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParserRegistry;
import org.apache.jena.riot.ReaderRIOT;
import org.apache.jena.riot.lang.LangTriG;
import org.apache.jena.riot.lang.LangTurtle;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;

/** Runs the right parser over one document. */
final class DocumentParser {
  private final RdfSyntax syntax;
  private final String labelPrefix;
  private final TermProfile profile;
  private final Map<String, Path> contexts;
  private final StreamRDF sink;
  private final Consumer<RdfBatch> frames;

  /** A null scope keeps labels as they are. */
  DocumentParser(
      RdfSyntax syntax,
      @Nullable String base,
      @Nullable String scope,
      Map<String, Path> contexts,
      StreamRDF sink,
      Consumer<RdfBatch> frames) {
    this.frames = frames;
    this.syntax = syntax;
    this.labelPrefix = scope == null ? "" : scope;
    // Only in strict mode does Jena notice a last statement that was cut before its dot.
    this.profile = new TermProfile(base, scope, syntax != RdfSyntax.RDFXML);
    this.contexts = contexts;
    this.sink = sink;
  }

  void parse(InputStream in) throws IOException {
    switch (syntax) {
      case JELLY -> jelly(in);
      case THRIFT -> new BinaryParser(labelPrefix, sink).thrift(in);
      case PROTOBUF -> new BinaryParser(labelPrefix, sink).protobuf(in);
      case RDFXML, TRIX ->
          jena().read(XmlProlog.checked(in), profile.getBaseURI(), null, sink, new Context());
      default -> text(in);
    }
  }

  private void characters(Reader text) throws IOException {
    switch (syntax) {
      case NTRIPLES, NQUADS ->
          LineParser.parseTokens(
              BoundedTokenizer.of(text), profile, syntax == RdfSyntax.NQUADS, sink);
      case TURTLE, N3 -> new LangTurtle(BoundedTokenizer.of(text), profile, sink).parse();
      case TRIG -> new LangTriG(BoundedTokenizer.of(text), profile, sink).parse();
      case JSONLD -> new JsonLdParser(contexts).parse(text, profile, sink);
      default -> jena().read(text, profile.getBaseURI(), null, sink, new Context());
    }
  }

  private void text(InputStream in) throws IOException {
    BOMInputStream unmarked =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = Charset.forName(unmarked.hasBOM() ? unmarked.getBOMCharsetName() : "UTF-8");
    if (charset.equals(UTF_8) && (syntax == RdfSyntax.NTRIPLES || syntax == RdfSyntax.NQUADS)) {
      new LineParser(profile, syntax == RdfSyntax.NQUADS, sink).parse(unmarked);
    } else {
      characters(new StrictReader(unmarked, charset));
    }
  }

  private void jelly(InputStream in) throws IOException {
    JellyReader reader = new JellyReader(in, labelPrefix);
    for (RdfBatch frame = reader.next(); frame != null; frame = reader.next()) {
      frames.accept(frame);
    }
  }

  private ReaderRIOT jena() {
    Lang lang =
        switch (syntax) {
          case RDFXML -> Lang.RDFXML;
          case TRIX -> Lang.TRIX;
          default -> Lang.RDFJSON;
        };
    return RDFParserRegistry.getFactory(lang).create(lang, profile);
  }
}
