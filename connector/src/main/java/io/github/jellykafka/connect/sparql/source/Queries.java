package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.sparql.protocol.TermText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryException;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.Syntax;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.syntax.PatternVars;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/** Reads a user's query and writes queries out again. */
final class Queries {
  private static final Pattern ESCAPED_BACKSLASH = Pattern.compile("\\\\\\\\([uU]?)");

  static {
    JenaSystem.init();
  }

  private Queries() {}

  /**
   * @param base the endpoint, so that relative IRIs do not become paths of the worker
   * @param graph the graph to run on, if the settings name one
   * @throws IllegalArgumentException if it is not a CONSTRUCT or a DESCRIBE
   */
  static Query parse(String text, String base, @Nullable String graph) {
    Query query;
    try {
      query = QueryFactory.create(text, base, Syntax.syntaxARQ);
    } catch (QueryException e) {
      // The lines after the first list every token that the grammar would have taken.
      throw new IllegalArgumentException(String.valueOf(e.getMessage()).split("\\R", 2)[0], e);
    }
    if (!query.isConstructType() && !query.isDescribeType()) {
      throw new IllegalArgumentException(
          "a " + query.queryType() + " gives no RDF; use CONSTRUCT or DESCRIBE");
    }
    if (graph != null) {
      if (query.hasDatasetDescription()) {
        throw new IllegalArgumentException(
            "it has a FROM of its own, so unset " + SparqlSourceConfig.GRAPH);
      }
      query.addGraphURI(graph);
    }
    // With every IRI in full, each part of the query can stand inside another.
    query.getPrefixMapping().clearNsPrefixMap();
    return query;
  }

  /** The variables that the query's solutions can bind. */
  static List<Var> variablesOf(Query query) {
    Set<Var> variables = new LinkedHashSet<>();
    if (query.hasGroupBy()) {
      variables.addAll(query.getGroupBy().getVars());
    } else if (query.getQueryPattern() != null) {
      PatternVars.vars(variables, query.getQueryPattern());
    }
    if (query.hasValues()) {
      variables.addAll(query.getValuesVariables());
    }
    variables.removeIf(variable -> !Var.isNamedVar(variable));
    return new ArrayList<>(variables);
  }

  /** The query's BASE, on which the IRI function depends. */
  static String prologueOf(Query query) {
    return query.explicitlySetBaseURI() ? "BASE " + TermText.iri(query.getBaseURI()) + " " : "";
  }

  /** The query's FROM clauses. */
  static String datasetOf(Query query) {
    StringBuilder clauses = new StringBuilder();
    query
        .getGraphURIs()
        .forEach(iri -> clauses.append("FROM ").append(TermText.iri(iri)).append(' '));
    query
        .getNamedGraphURIs()
        .forEach(iri -> clauses.append("FROM NAMED ").append(TermText.iri(iri)).append(' '));
    return clauses.toString();
  }

  /** The query as text in which, as in {@link TermText}, no backslash can start an escape. */
  static String textOf(Query original) {
    Query query = original.cloneQuery();
    query.setBase(null);
    return ESCAPED_BACKSLASH
        .matcher(query.toString())
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1).isEmpty()
                        ? found.group()
                        : "\\\\\\u%04X".formatted((int) found.group(1).charAt(0))));
  }
}
