package io.github.jellykafka.connect.sparql.source;

import static io.github.jellykafka.codec.internal.terms.Position.OBJECT;
import static io.github.jellykafka.codec.internal.terms.Position.PREDICATE;
import static io.github.jellykafka.codec.internal.terms.Position.SUBJECT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.Skolem;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one run of the query: first collected, then finished, then read back.
 *
 * <p>A label such as b0 means a node only within one reply, so such labels get a scope made from
 * the reply's content: the same when the same reply is read again, and another for any other reply.
 */
final class Reading implements AutoCloseable {
  private static final String LASTING = "s";
  private static final String PER_REPLY = "r";
  private static final String FROM_TEMPLATE = "t";

  private final SparqlSourceConfig config;
  private final Skolem skolem;
  private final byte[] skolemPrefix;
  private final boolean lastingLabels;
  private final boolean export;
  private final @Nullable Var variable;
  private final @Nullable Watermark previous;
  private final Spool fresh = new Spool();
  private final Spool tied = new Spool();
  private final Map<Node, Integer> templateNodes = new HashMap<>();
  private final StatementsBuilder result = new StatementsBuilder();
  private @Nullable Watermark highest;
  private boolean hasTriples;
  private boolean hasNamedGraphs;
  private long ties;
  private long solutions;
  private String storeScope = "";
  private String replyScope = "";

  /**
   * @param lastingLabels whether the store gives a blank node the same label in every reply
   */
  Reading(SparqlSourceConfig config, boolean lastingLabels, @Nullable Watermark previous) {
    this.config = config;
    this.skolem = config.skolem();
    this.skolemPrefix = skolem.prefix().getBytes(UTF_8);
    this.lastingLabels = lastingLabels;
    this.export = config.getString(SparqlSourceConfig.QUERY) == null;
    this.variable = config.watermark();
    this.previous = previous;
    this.highest = previous == null ? null : new Watermark(previous.value(), 0);
  }

  boolean hasLastingLabels() {
    return lastingLabels;
  }

  /** Statements as the store gave them. */
  void add(RdfBatch batch) {
    for (Quad quad : batch.quads()) {
      fresh.add(BlankNodes.mapTerms(quad, term -> term.isBlank() ? storeNode(term) : term));
    }
  }

  /** The statements that a solution makes of the template. */
  void add(Selection selection, Binding solution) {
    Spool spool = variable == null ? fresh : track(selection, solution, variable);
    solutions++;
    for (Quad shape : selection.template()) {
      Quad quad = BlankNodes.mapTerms(shape, term -> fill(term, solution));
      Node graph = quad.getGraph();
      // An export leaves its graph variable unbound for the default graph.
      if (graph.isVariable() && export) {
        hasTriples = true;
        spool.add(Quad.create(Quad.defaultGraphIRI, quad.asTriple()));
      } else if (export && graph.hasURI(GraphKeys.SCRATCH)) {
        // What a sink is trying out is no part of the dataset.
        hasNamedGraphs = true;
      } else if ((graph.isURI() || graph.isBlank()) && isLegal(quad.asTriple())) {
        hasNamedGraphs = true;
        spool.add(quad);
      }
    }
  }

  /** Whether an export of the dataset found statements in the default graph. */
  boolean hasTriples() {
    return hasTriples;
  }

  /** Whether it found any in a named graph. */
  boolean hasNamedGraphs() {
    return hasNamedGraphs;
  }

  /** Notes a solution's watermark, and says where its statements belong. */
  private Spool track(Selection selection, Binding solution, Var watermark) {
    NodeValue value = Watermark.valueOf(solution.get(watermark));
    long fingerprint = Fingerprints.of(solution, selection.variables(), lastingLabels);
    if (highest == null || highest.place(value) > 0) {
      highest = new Watermark(value, fingerprint);
    } else if (highest.place(value) == 0) {
      highest = new Watermark(highest.value(), highest.ties() + fingerprint);
    }
    if (previous == null || previous.place(value) > 0) {
      return fresh;
    }
    ties += fingerprint;
    return tied;
  }

  private Node fill(Node term, Binding solution) {
    if (term.isBlank()) {
      int number = templateNodes.computeIfAbsent(term, node -> templateNodes.size());
      return NodeFactory.createBlankNode(FROM_TEMPLATE + solutions + "x" + number);
    }
    Node value = term.isVariable() ? solution.get(Var.alloc(term)) : null;
    if (value == null) {
      return term;
    }
    return value.isURI() || value.isLiteral()
        ? value
        : BlankNodes.mapTerms(
                Quad.create(value, value, value, value),
                inner -> inner.isBlank() ? storeNode(inner) : inner)
            .getObject();
  }

  private Node storeNode(Node blank) {
    String label = blank.getBlankNodeLabel().replace("nodeID://", "");
    return NodeFactory.createBlankNode((lastingLabels ? LASTING : PER_REPLY) + label);
  }

  /** As SPARQL has it, a template's triple is left out where a solution does not make it RDF. */
  private static boolean isLegal(Triple triple) {
    Node subject = triple.getSubject();
    Node object = triple.getObject();
    return !subject.isLiteral()
        && subject.isConcrete()
        && triple.getPredicate().isURI()
        && (object.isTripleTerm() ? isLegal(object.getTriple()) : object.isConcrete());
  }

  /** Ends the collecting, and gives the offset that holds once all statements are in Kafka. */
  Position finish() {

    storeScope = BlankNodes.scopeOf(config.queryUrl().toString());
    replyScope = BlankNodes.scopeOf(config.partition() + fresh.finish() + tied.finish());
    long statements = fresh.statements() + (tiesChanged() ? tied.statements() : 0);
    long now = System.currentTimeMillis();
    return highest == null
        ? new Position(true, now, statements, null, 0)
        : new Position(true, now, statements, highest.text(), highest.ties());
  }

  /** After {@link #finish}, the next statements with their final labels; null at the end. */
  @Nullable RdfBatch next() {
    RdfBatch block = tiesChanged() ? tied.next() : null;
    if (block == null) {
      block = fresh.next();
    }
    return block == null ? null : block.withStatements(withFinalTerms(block.packed()));
  }

  private PackedStatements withFinalTerms(PackedStatements block) {
    TermTable terms = block.terms();
    for (int row = 0; row < block.size(); row++) {
      result.add(
          finalTerm(terms, block.subject(row)),
          finalTerm(terms, block.predicate(row)),
          finalTerm(terms, block.object(row)),
          finalTerm(terms, block.graph(row)));
    }
    return result.build();
  }

  private int finalTerm(TermTable terms, int id) {
    if (terms.kind(id) == TermKind.TRIPLE) {
      return result
          .terms()
          .triple(
              finalTerm(terms, terms.part(id, SUBJECT)),
              finalTerm(terms, terms.part(id, PREDICATE)),
              finalTerm(terms, terms.part(id, OBJECT)));
    }
    String label = finalLabel(terms, id);
    return label == null
        ? result.terms().copy(terms, id)
        : result.terms().add(TermKind.BLANK, TermTable.NONE, label);
  }

  /** Null unless the term is a blank node, or an IRI that a sink has made of one. */
  private @Nullable String finalLabel(TermTable terms, int id) {
    if (terms.kind(id) == TermKind.BLANK) {
      String label = terms.text(id);
      return (label.startsWith(LASTING) ? storeScope : replyScope) + label;
    }
    return terms.kind(id) == TermKind.IRI && terms.startsWith(id, skolemPrefix)
        ? skolem.labelOf(terms.text(id))
        : null;
  }

  private boolean tiesChanged() {
    return previous != null && previous.ties() != ties;
  }

  @Override
  public void close() {
    try (fresh) {
      tied.close();
    }
  }
}
