package io.github.jellykafka.connect.sparql.source;

import static java.util.stream.Collectors.joining;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.syntaxtransform.QueryTransformOps;
import org.jspecify.annotations.Nullable;

/**
 * What to read, as a pattern for the store and a template that is filled in here. Unlike the
 * triples of a CONSTRUCT, solutions can be counted and paged.
 *
 * @param dataset FROM clauses
 * @param pattern a group, in braces, with no blank node label: a query may hold it twice
 * @param variables those that the pattern projects
 */
record Selection(
    String prologue, String dataset, String pattern, List<Var> variables, List<Quad> template) {
  /** The start of the names of the variables that the source adds to a query. */
  static final String OURS = "jellyKafka_";

  private static final String TRIPLES = "{ ?s ?p ?o }";
  private static final Var G = Var.alloc("g");
  private static final Var S = Var.alloc("s");
  private static final Var P = Var.alloc("p");
  private static final Var O = Var.alloc("o");

  /** The graphs in which Virtuoso describes itself. */
  private static final List<String> VIRTUOSO_GRAPHS =
      List.of(
          "http://www.openlinksw.com/schemas/virtrdf#",
          "http://www.w3.org/ns/ldp#",
          "http://localuriqaserver/sparql",
          "http://localhost:8890/sparql",
          "http://localhost:8890/DAV/");

  static Selection ofGraph(String graph) {
    return ofTriples(triplesIn(graph));
  }

  /** All of a store that has no named graphs. */
  static Selection ofOnlyGraph() {
    return ofTriples(TRIPLES);
  }

  /** A solution without ?g is in the default graph. Virtuoso's is only the union of the others. */
  static Selection ofDataset(StoreType store, boolean withDefaultGraph) {
    String defaultGraph = store.defaultGraphName();
    List<String> unwanted =
        switch (store) {
          case VIRTUOSO -> VIRTUOSO_GRAPHS;
          // These list the default graph among the named ones, or can be set to.
          case BLAZEGRAPH, NEPTUNE, QLEVER -> List.of(Objects.requireNonNull(defaultGraph));
          default -> List.of();
        };
    String filter =
        unwanted.isEmpty()
            ? ""
            : unwanted.stream()
                .map(TermText::iri)
                .collect(joining(", ", "FILTER(?g NOT IN (", ")) "));
    String pattern = "{ GRAPH ?g " + TRIPLES + " " + filter + "}";
    if (withDefaultGraph && store != StoreType.VIRTUOSO) {
      pattern =
          "{ %s UNION %s }"
              .formatted(defaultGraph == null ? TRIPLES : triplesIn(defaultGraph), pattern);
    }
    return new Selection("", "", pattern, List.of(G, S, P, O), List.of(Quad.create(G, S, P, O)));
  }

  private static Selection ofTriples(String pattern) {
    return new Selection(
        "", "", pattern, List.of(S, P, O), List.of(Quad.create(Quad.defaultGraphIRI, S, P, O)));
  }

  private static String triplesIn(String graph) {
    return "{ GRAPH " + TermText.iri(graph) + " " + TRIPLES + " }";
  }

  /** A CONSTRUCT, whose solutions also carry the watermark variable if there is one. */
  static Selection ofConstruct(Query query, @Nullable Var watermark) {
    List<Quad> template = query.getConstructTemplate().getQuads();
    Set<Node> used = new LinkedHashSet<>();
    for (Quad quad : template) {
      BlankNodes.mapTerms(
          quad,
          term -> {
            used.add(term);
            return term;
          });
    }
    List<Var> variables = Queries.variablesOf(query);
    if (variables.stream()
        .anyMatch(variable -> used.contains(variable) || variable.equals(watermark))) {
      variables.removeIf(variable -> !used.contains(variable) && !variable.equals(watermark));
    }
    return new Selection(
        Queries.prologueOf(query),
        Queries.datasetOf(query),
        subselect(query, variables),
        variables,
        template);
  }

  /** A DESCRIBE as Virtuoso defines it: the statements from and to each resource. */
  static Selection ofDescribe(Query query) {
    List<Var> bound = Queries.variablesOf(query);
    List<Var> described =
        query.isQueryResultStar()
            ? bound
            : query.getProjectVars().stream().filter(bound::contains).toList();
    List<String> branches = new ArrayList<>();
    List<Var> variables = new ArrayList<>();
    List<Quad> template = new ArrayList<>();
    for (Node resource :
        Stream.<Node>concat(query.getResultURIs().stream(), described.stream()).toList()) {
      String text = resource.isURI() ? TermText.iri(resource.getURI()) : resource.toString();
      String values = "";
      if (resource instanceof Var variable) {
        variables.add(variable);
        values =
            "{ SELECT DISTINCT %1$s { %2$s FILTER(isIRI(%1$s) || isBlank(%1$s)) } } "
                .formatted(text, subselect(query, List.of(variable)));
      }
      String number = Integer.toString(branches.size());
      Function<String, Var> fresh = name -> Var.alloc(OURS + name + number);
      List<Var> added = Stream.of("p", "o", "s", "q").map(fresh).toList();
      variables.addAll(added);
      branches.add("{ %s%s %s %s }".formatted(values, text, added.get(0), added.get(1)));
      branches.add("{ %s%s %s %s }".formatted(values, added.get(2), added.get(3), text));
      template.add(Quad.create(Quad.defaultGraphIRI, resource, added.get(0), added.get(1)));
      template.add(Quad.create(Quad.defaultGraphIRI, added.get(2), added.get(3), resource));
    }
    return new Selection(
        Queries.prologueOf(query),
        Queries.datasetOf(query),
        "{ " + String.join(" UNION ", branches) + " }",
        variables,
        template);
  }

  /**
   * Only the solutions from this value on. Those that cannot be compared with it stay in, so that
   * they are reported and not passed over for ever.
   */
  Selection from(Var variable, String term) {
    String narrowed = "{ %s FILTER(COALESCE(%s >= %s, true)) }".formatted(pattern, variable, term);
    return new Selection(prologue, dataset, narrowed, variables, template);
  }

  /** A whole query over a group that is built on the pattern. */
  String select(String projection, String group) {
    return prologue + "SELECT " + projection + " " + dataset + "WHERE " + group;
  }

  /** The query's pattern and modifiers as a subquery, with its blank nodes made variables. */
  private static String subselect(Query query, List<Var> variables) {
    Query select = query.cloneQuery();
    select.setQuerySelectType();
    select.getGraphURIs().clear();
    select.getNamedGraphURIs().clear();
    select.getProject().clear();
    select.setQueryResultStar(variables.isEmpty());
    variables.forEach(select::addResultVar);
    if (select.getQueryPattern() == null) {
      select.setQueryPattern(new ElementGroup());
    }
    Query named =
        QueryTransformOps.transform(
            select,
            term ->
                Var.isBlankNodeVar(term)
                    ? Var.alloc(OURS + "b" + term.getName().replaceAll("\\W", ""))
                    : term);
    return "{ " + Queries.textOf(named) + " }";
  }
}
