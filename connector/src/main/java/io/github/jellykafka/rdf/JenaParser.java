package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.function.Consumer;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParserRegistry;
import org.apache.jena.riot.ReaderRIOT;
import org.apache.jena.riot.RiotParseException;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sys.JenaSystem;

/** Parses one document in a syntax that is left to Jena. */
final class JenaParser {
  static {
    JenaSystem.init();
  }

  private final Reading reading;
  private final TermProfile profile;
  private final QuadPacker packer;

  JenaParser(Reading reading, Consumer<RdfBatch> consumer) {
    this.reading = reading;
    this.profile =
        new TermProfile(reading.base(), reading.labels(), reading.syntax() != RdfSyntax.RDFXML);
    this.packer = new QuadPacker(consumer);
  }

  void parse(InputStream document) throws IOException {
    WatchedStream in = new WatchedStream(document, packer::flush);
    try {
      try {
        run(in);
      } finally {
        packer.flush();
      }
    } catch (RuntimeException | IOException | StackOverflowError e) {
      in.rethrowFailure();
      throw explain(e);
    }
    in.rethrowFailure();
  }

  private void run(InputStream in) throws IOException {
    switch (reading.syntax()) {
      case THRIFT -> new BinaryParser(reading.labels().prefix(), packer).thrift(in);
      case PROTOBUF -> new BinaryParser(reading.labels().prefix(), packer).protobuf(in);
      case RDFXML -> xml(Lang.RDFXML, in);
      case TRIX -> xml(Lang.TRIX, in);
      case JSONLD -> new JsonLdParser(reading.contexts()).parse(text(in), profile, packer);
      default -> reader(Lang.RDFJSON).read(text(in), reading.base(), null, packer, new Context());
    }
  }

  private void xml(Lang lang, InputStream in) throws IOException {
    reader(lang).read(XmlProlog.checked(in), reading.base(), null, packer, new Context());
  }

  private ReaderRIOT reader(Lang lang) {
    return RDFParserRegistry.getFactory(lang).create(lang, profile);
  }

  private static Reader text(InputStream in) throws IOException {
    BOMInputStream text = DocumentParser.unmarked(in);
    return new StrictReader(text, DocumentParser.charsetOf(text));
  }

  private static RdfException explain(Throwable failure) {
    if (failure instanceof RdfException e) {
      return e;
    }
    if (failure instanceof RiotParseException e) {
      return RdfException.at(e.getLine(), e.getCol(), e.getOriginalMessage());
    }
    if (failure instanceof StackOverflowError) {
      // Thrift rows and chains of JSON-LD terms recurse where no counter of ours can see it.
      return new RdfException("The document is nested too deeply");
    }
    Object problem = failure.getMessage() == null ? failure : failure.getMessage();
    return new RdfException(RdfException.quote(problem), failure);
  }
}
