package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.nodes.Literals;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.impl.XSDBaseNumericType;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.system.FactoryRDF;
import org.apache.jena.riot.system.FactoryRDFStd;
import org.apache.jena.riot.system.ParserProfileStd;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;

/**
 * Makes one document's terms for Jena's parsers. Absolute IRIs and lexical forms pass untouched and
 * unchecked, which is also what makes it fast, and nothing is remembered about a blank node.
 */
final class TermProfile extends ParserProfileStd {
  /** Stands in for a missing base where a parser would drop relative IRIs without a word. */
  static final String NO_BASE = "x-no-base://none/";

  static final ErrorHandler FAIL =
      new ErrorHandler() {
        @Override
        public void warning(String message, long line, long column) {}

        @Override
        public void error(String message, long line, long column) {
          throw RdfException.at(line, column, message);
        }

        @Override
        public void fatal(String message, long line, long column) {
          throw RdfException.at(line, column, message);
        }
      };

  private static final IRIxResolver UNUSED = IRIxResolver.create().noBase().build();

  private final Labels labels;
  private long anonymousNodes;
  private @Nullable BaseIri base;

  TermProfile(@Nullable String base, Labels labels, boolean strict) {
    super(
        factory(labels),
        FAIL,
        UNUSED,
        PrefixMapFactory.create(),
        Context.emptyContext(),
        false,
        strict);
    this.labels = labels;
    setBaseIRI(base);
  }

  private static FactoryRDF factory(Labels labels) {
    return new FactoryRDFStd(LabelToNode.createUseLabelAsGiven()) {
      @Override
      public Node createBlankNode(String label) {
        return NodeFactory.createBlankNode(labels.of(label));
      }
    };
  }

  @Override
  public Node createBlankNode(@Nullable Node graph, long line, long column) {
    return NodeFactory.createBlankNode(labels.scope() + Labels.anonymous(anonymousNodes++));
  }

  @Override
  public String resolveIRI(String iri, long line, long column) {
    boolean unresolved = iri.startsWith(NO_BASE);
    if (!unresolved && TermRules.hasScheme(iri)) {
      return unicode(iri, line, column);
    }
    if (unresolved || base == null) {
      String written = unresolved ? iri.substring(NO_BASE.length()) : iri;
      throw RdfException.at(line, column, BaseIri.missingFor(written));
    }
    String reference = unicode(iri, line, column);
    try {
      return base.resolve(reference);
    } catch (RdfException e) {
      throw RdfException.at(line, column, e.getMessage());
    }
  }

  @Override
  public void setBaseIRI(@Nullable String iri) {
    base = iri == null ? null : new BaseIri(iri);
  }

  @Override
  public @Nullable String getBaseURI() {
    return base == null ? null : base.toString();
  }

  @Override
  public Node createURI(String iri, long line, long column) {
    return NodeFactory.createURI(resolveIRI(iri, line, column));
  }

  @Override
  public Node createStringLiteral(String lexical, long line, long column) {
    return NodeFactory.createLiteralString(unicode(lexical, line, column));
  }

  @Override
  public Node createLangLiteral(String lexical, String tag, long line, long column) {
    if (!tag.isEmpty() && !TermRules.isLanguageTag(tag)) {
      throw RdfException.at(line, column, "Not a language tag: " + tag);
    }
    return NodeFactory.createLiteralLang(unicode(lexical, line, column), tag);
  }

  @Override
  public Node createTypedLiteral(String lexical, RDFDatatype datatype, long line, long column) {
    String iri = resolveIRI(datatype.getURI(), line, column);
    if (TermRules.needsLanguage(iri)) {
      throw RdfException.at(line, column, "A literal of type <" + iri + "> needs a language tag");
    }
    if (lexical.length() > Limits.NUMBER_LENGTH && datatype instanceof XSDBaseNumericType) {
      throw RdfException.at(line, column, Limits.NUMBER_TOO_LONG);
    }
    return Literals.typed(
        unicode(lexical, line, column),
        iri.equals(datatype.getURI()) ? datatype : Literals.datatype(iri));
  }

  @Override
  public Triple createTriple(Node subject, Node predicate, Node object, long line, long column) {
    checkTriple(subject, predicate, object, line, column);
    return Triple.create(subject, predicate, object);
  }

  @Override
  public Quad createQuad(
      Node graph, Node subject, Node predicate, Node object, long line, long column) {
    checkQuad(graph, subject, predicate, object, line, column);
    return Quad.create(graph, subject, predicate, object);
  }

  @Override
  protected void checkTriple(Node subject, Node predicate, Node object, long line, long column) {
    String problem = TermRules.problem(subject, predicate, object);
    if (problem != null) {
      throw RdfException.at(line, column, problem);
    }
  }

  private static String unicode(String text, long line, long column) {
    if (TermRules.hasLoneSurrogate(text)) {
      throw RdfException.at(line, column, "A term holds half of a surrogate pair");
    }
    return text;
  }
}
