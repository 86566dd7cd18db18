package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.Arrays;
import java.util.Map;

/**
 * Reads terms that are messages, along one IRI sequence: all the terms of rows, and the triple
 * terms and namespaces of columns. Fields may come in any order but ids resolve in the order of
 * positions, so a message is first read into a pool and then resolved.
 */
public final class TermDecoder {
  /** In place of a term that a statement leaves unset. No term has this id. */
  static final int ABSENT = Integer.MIN_VALUE;

  private static final Position[] POSITIONS = Position.values();
  private static final int SLOTS = POSITIONS.length;
  private static final int MEMBERS = 4;
  private static final int KEPT_SLOTS = 1024;

  /** The first field of the graph's oneof in a quad, counted from 0. */
  private static final int GRAPH_FIELD = Position.GRAPH.index * MEMBERS;

  private final WireInput in;
  private final TermResolver resolver;
  private final TermTableBuilder terms;
  private JellyOptions options = JellyOptions.columns();
  private RawTerm[] pool = {};
  private int used;
  private int lastPrefix;
  private int lastName;
  private String namespaceName = "";

  public TermDecoder(WireInput in, TermResolver resolver, TermTableBuilder terms) {
    this.terms = terms;
    this.in = in;
    this.resolver = resolver;
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  public void options(JellyOptions current) {
    if (options != current) {
      options = current;
    }
  }

  public void startSequence() {
    lastPrefix = 0;
    lastName = 0;
  }

  /** Starts a statement, graph start or namespace, which the merge methods then fill. */
  public void start() {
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

  public void mergeNamespace() {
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

  public void declareNamespace(Map<String, String> prefixes) {
    if (pool[0].kind == TermKind.UNSET) {
      throw in.damaged("A namespace declaration has no IRI");
    }
    prefixes.put(namespaceName, resolver.namespace(iri(pool[0])));
  }

  /**
   * The term that was merged at this position, or {@link #ABSENT}. Ask in the order of positions.
   */
  int resolve(Position position) {
    RawTerm term = pool[position.index];
    return term.kind == TermKind.UNSET ? ABSENT : resolve(term);
  }

  /** Reads the {@code RdfTripleTerm} that the input is at. */
  public int tripleTerm() {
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

  private int resolve(RawTerm term) {
    return switch (term.kind) {
      case TermKind.IRI -> iri(term);
      case TermKind.BLANK -> resolver.blank(term.from, term.to);
      case TermKind.LITERAL -> literal(term);
      case TermKind.TRIPLE -> triple(term.triple);
      case TermKind.DEFAULT_GRAPH -> TermTable.NONE;
      default -> throw in.damaged("A triple term lacks its subject, predicate or object");
    };
  }

  private int triple(int statement) {
    int subject = resolve(pool[statement]);
    int predicate = resolve(pool[statement + 1]);
    return terms.triple(subject, predicate, resolve(pool[statement + 2]));
  }

  private int iri(RawTerm term) {
    lastName = term.name == 0 ? lastName + 1 : term.name;
    if (term.prefix != 0) {
      lastPrefix = term.prefix;
    }
    return resolver.iri(lastPrefix, lastName);
  }

  private int literal(RawTerm term) {
    int qualifier;
    if (term.languageFrom != RawTerm.ABSENT) {
      qualifier = resolver.language(term.languageFrom, term.languageTo, term.direction, options);
    } else if (term.direction != 0) {
      throw in.damaged("A literal has a base direction but no language");
    } else {
      qualifier = term.typed ? resolver.datatype(term.datatype) : TermTable.NONE;
    }
    return resolver.literal(qualifier, term.from, term.to);
  }
}
