package io.github.jellykafka.codec;

import java.util.Arrays;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Reads terms that are messages, along one IRI sequence: all the terms of rows, and the triple
 * terms and namespaces of columns. Fields may come in any order but ids resolve in the order of
 * positions, so a message is first read into a pool and then resolved.
 */
final class TermDecoder {
  private static final Position[] POSITIONS = Position.values();
  private static final int SLOTS = POSITIONS.length;
  private static final int MEMBERS = 4;
  private static final int KEPT_SLOTS = 1024;

  /** The first field of the graph's oneof in a quad, counted from 0. */
  private static final int GRAPH_FIELD = Position.GRAPH.index * MEMBERS;

  private final WireInput in;
  private final TermFactory factory;
  private JellyOptions options = JellyOptions.columns();
  private RawTerm[] pool = {};
  private int used;
  private int lastPrefix;
  private int lastName;
  private String namespaceName = "";

  TermDecoder(WireInput in, TermFactory factory) {
    this.in = in;
    this.factory = factory;
  }

  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  void options(JellyOptions current) {
    if (options != current) {
      options = current;
    }
  }

  void startSequence() {
    lastPrefix = 0;
    lastName = 0;
  }

  /** Starts a statement, graph start or namespace, which the merge methods then fill. */
  void start() {
    if (pool.length > KEPT_SLOTS) {
      pool = new RawTerm[0];
    }
    used = 0;
    if (!namespaceName.isEmpty()) {
      namespaceName = "";
    }
    allocate();
  }

  void mergeTriple() {
    merge(0, 0, GRAPH_FIELD, 0);
  }

  void mergeQuad() {
    merge(0, 0, GRAPH_FIELD + MEMBERS, 0);
  }

  void mergeGraphStart() {
    merge(0, GRAPH_FIELD, MEMBERS, 0);
  }

  void mergeNamespace() {
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.NAMESPACE_NAME -> namespaceName = in.string();
        case Tags.NAMESPACE_VALUE -> {
          pool[0].become(TermKind.IRI);
          pool[0].mergeIri(in);
        }
        default -> in.skip(tag);
      }
    }
  }

  void declareNamespace(Map<String, String> prefixes) {
    if (pool[0].kind == TermKind.UNSET) {
      throw in.damaged("A namespace declaration has no IRI");
    }
    prefixes.put(namespaceName, iri(pool[0]).getURI());
  }

  /** The term that was merged at this position, or null. Ask in the order of positions. */
  @Nullable Node resolve(Position position) {
    RawTerm term = pool[position.index];
    return term.kind == TermKind.UNSET ? null : resolve(term);
  }

  /** Reads the {@code RdfTripleTerm} that the input is at. */
  Node tripleTerm() {
    if (!options.allowsTripleTerms()) {
      throw in.damaged("A triple term occurs, which the stream's RDF version rules out");
    }
    start();
    merge(0, 0, GRAPH_FIELD, 1);
    return triple(0);
  }

  /** Reads fields 1 to {@code fields} as a quad's fields from {@code first} on. */
  private void merge(int statement, int first, int fields, int depth) {
    while (in.more()) {
      int tag = in.tag();
      int field = (tag >>> 3) - 1;
      if ((tag & 7) != Tags.LEN || field >= fields) {
        in.skip(tag);
        continue;
      }
      Position position = POSITIONS[(first + field) / MEMBERS];
      int kind = TermKind.ofMember(position, field % MEMBERS);
      if (options.columnar() && !position.allows(kind)) {
        // An RdfTripleTerm has no such field.
        in.skip(tag);
        continue;
      }
      RawTerm term = pool[statement + position.index];
      term.become(kind);
      switch (kind) {
        case TermKind.IRI -> term.mergeIri(in);
        case TermKind.BLANK -> term.readText(in);
        case TermKind.LITERAL -> term.mergeLiteral(in);
        case TermKind.TRIPLE -> mergeNested(term, depth + 1);
        default -> in.span();
      }
    }
  }

  private void mergeNested(RawTerm term, int depth) {
    if (depth > Limits.NESTING) {
      throw in.damaged("Triple terms nest more than " + Limits.NESTING + " deep");
    }
    if (term.triple == RawTerm.ABSENT) {
      term.triple = allocate();
    }
    int outer = in.enter();
    merge(term.triple, 0, GRAPH_FIELD, depth);
    in.leave(outer);
  }

  private int allocate() {
    if (used == pool.length) {
      pool = Arrays.copyOf(pool, 2 * used + SLOTS);
      for (int i = used; i < pool.length; i++) {
        pool[i] = new RawTerm();
      }
    }
    for (int i = 0; i < SLOTS; i++) {
      pool[used + i].kind = TermKind.UNSET;
    }
    used += SLOTS;
    return used - SLOTS;
  }

  private Node resolve(RawTerm term) {
    return switch (term.kind) {
      case TermKind.IRI -> iri(term);
      case TermKind.BLANK -> factory.blank(term.from, term.to);
      case TermKind.LITERAL -> literal(term);
      case TermKind.TRIPLE -> triple(term.triple);
      case TermKind.DEFAULT_GRAPH -> Quad.defaultGraphIRI;
      default -> throw in.damaged("A triple term lacks its subject, predicate or object");
    };
  }

  private Node triple(int statement) {
    Node subject = resolve(pool[statement]);
    Node predicate = resolve(pool[statement + 1]);
    return NodeFactory.createTripleTerm(subject, predicate, resolve(pool[statement + 2]));
  }

  private Node iri(RawTerm term) {
    lastName = term.name == 0 ? lastName + 1 : term.name;
    if (term.prefix != 0) {
      lastPrefix = term.prefix;
    }
    return factory.iri(lastPrefix, lastName);
  }

  private Node literal(RawTerm term) {
    if (term.languageFrom != RawTerm.ABSENT) {
      return factory.tagged(
          term.from,
          term.to,
          factory.language(term.languageFrom, term.languageTo),
          factory.direction(term.direction, options));
    }
    if (term.direction != 0) {
      throw in.damaged("A literal has a base direction but no language");
    }
    return term.typed
        ? factory.typed(term.from, term.to, term.datatype)
        : factory.string(term.from, term.to);
  }
}
