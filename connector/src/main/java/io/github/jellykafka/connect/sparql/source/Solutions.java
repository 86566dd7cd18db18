package io.github.jellykafka.connect.sparql.source;

import static java.util.stream.Collectors.joining;

import io.github.jellykafka.connect.source.SeenHashes;
import io.github.jellykafka.connect.sparql.protocol.Retries;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Fetches all solutions of a selection, and proves with the store's own count that they are all.
 */
final class Solutions {
  private static final Var COUNT = Var.alloc(Selection.OURS + "count");
  private static final Var DOUBTFUL = Var.alloc(Selection.OURS + "doubtful");
  private static final String COUNTING = "(COUNT(*) AS " + COUNT + ")";

  /** Ends a reply early. */
  private static final class Doubt extends ConnectException {
    private static final long serialVersionUID = 1L;

    Doubt() {
      super("The result must be read as JSON");
    }
  }

  private final QueryClient client;
  private final Selection selection;
  private final boolean virtuoso;
  private long counted;
  private long pageSize = 1;

  Solutions(QueryClient client, Selection selection) {
    this.client = client;
    this.selection = selection;
    this.virtuoso = client.store().type() == StoreType.VIRTUOSO;
  }

  /**
   * Asks for the solutions and their count in one query, so that both come from one state of the
   * store. False if the store cut the reply short.
   */
  boolean fetchAtOnce(Reading reading) {
    long rows = client.select(countedQuery(COUNTING, COUNT + " "), row -> take(row, reading));
    pageSize = Math.max(rows, 1);
    return counted >= 0 && counted == rows - 1;
  }

  /** The same from Fuseki, faster. Also false if the result needs the slower way to be exact. */
  boolean fetchBinary(Reading reading) {
    String aggregates =
        "%s (%s AS %s)".formatted(COUNTING, ThriftSolutions.doubtful(selection), DOUBTFUL);
    try {
      long rows =
          client.selectBinary(
              countedQuery(aggregates, COUNT + " " + DOUBTFUL + " "),
              row -> {
                if (row.contains(DOUBTFUL) && numberOf(row.get(DOUBTFUL)) > 0) {
                  throw new Doubt();
                }
                take(row, reading);
              });
      return counted >= 0 && counted == rows - 1;
    } catch (Doubt doubt) {
      return false;
    }
  }

  private String countedQuery(String aggregates, String names) {
    counted = -1;
    return select(
        names, "{ { SELECT %s %s } UNION %2$s }".formatted(aggregates, selection.pattern()));
  }

  private void take(Binding row, Reading reading) {
    if (row.contains(COUNT)) {
      counted = numberOf(row.get(COUNT));
    } else {
      reading.add(selection, exact(row));
    }
  }

  /**
   * Fetches pages as large as the reply that was cut short. No order is relied on: the pages are
   * whole if they hold as many different solutions as the store has. Unsorted pages are tried
   * first, since they are far cheaper and most stores keep them stable.
   */
  void fetchInPages(Reading reading, Retries retries) {
    SeenHashes seen = new SeenHashes();
    Consumer<Binding> collector =
        row -> {
          Binding solution = exact(row);
          if (!reading.hasLastingLabels()
              && selection.variables().stream()
                  .anyMatch(
                      variable ->
                          solution.contains(variable) && holdsBlankNode(solution.get(variable)))) {
            throw new StoreException(
                Kind.FATAL,
                "The store cuts its replies at "
                    + pageSize
                    + " rows, and the result has blank nodes, which cannot be matched"
                    + " between pages. Raise the store's limit on results, or ask for less.");
          }
          if (seen.add(Fingerprints.of(solution, selection.variables(), true))) {
            reading.add(selection, solution);
          }
        };
    // In a subquery, because Virtuoso refuses to sort past 10,000 rows beside an OFFSET.
    String sorted =
        "{ { SELECT * %s ORDER BY %s } }"
            .formatted(selection.pattern(), names(selection.variables()));
    String distinct = "{ SELECT DISTINCT * " + selection.pattern() + " }";
    long expected = count(selection.pattern(), retries);
    for (String pattern : List.of(selection.pattern(), sorted)) {
      // The bound ends the loop on a store that ignores OFFSET or grows faster than it is read.
      long rows = pageSize;
      for (long offset = 0; rows >= pageSize && offset <= 2 * expected + pageSize; offset += rows) {
        String page = select("", pattern) + " OFFSET " + offset + " LIMIT " + pageSize;
        rows = retries.call(() -> client.select(page, collector));
      }
      expected = count(selection.pattern(), retries);
      if (seen.size() == expected
          || (seen.size() < expected && seen.size() == count(distinct, retries))) {
        return;
      }
    }
    throw client.incomplete(
        "the store cuts its replies at %d rows, and its pages held %d different solutions where it counts %d. It may have changed meanwhile. Raise its limit on results, or ask for less."
            .formatted(pageSize, seen.size(), expected));
  }

  private long count(String solutions, Retries retries) {
    String query = selection.select(COUNTING, "{ " + solutions + " }");
    counted = -1;
    retries.call(
        () ->
            client.select(
                query, row -> counted = row.contains(COUNT) ? numberOf(row.get(COUNT)) : -1));
    if (counted < 0) {
      throw client.incomplete("the store does not answer a COUNT of it.");
    }
    return counted;
  }

  private String select(String extra, String pattern) {
    StringBuilder projection = new StringBuilder(extra).append(names(selection.variables()));
    if (virtuoso) {
      for (Var variable : selection.variables()) {
        projection.append(
            " (IF(isNumeric(%1$s), bif:sprintf(\"%%.17g\", %1$s), \"\") AS %2$s)"
                .formatted(variable, digitsOf(variable)));
      }
    }
    return selection.select(projection.isEmpty() ? "*" : projection.toString(), pattern);
  }

  /**
   * Virtuoso's results round floating-point numbers to six digits and write booleans as digits.
   * With 17 digits they are what it really holds.
   */
  private Binding exact(Binding row) {
    if (!virtuoso) {
      return row;
    }
    BindingBuilder exact = Binding.builder();
    for (Var variable : selection.variables()) {
      Node term = row.get(variable);
      if (term != null) {
        exact.add(variable, term.isLiteral() ? exact(term, row.get(digitsOf(variable))) : term);
      }
    }
    return exact.build();
  }

  private static Node exact(Node literal, @Nullable Node digits) {
    RDFDatatype type = literal.getLiteralDatatype();
    String form = literal.getLiteralLexicalForm();
    if (type.equals(XSDDatatype.XSDboolean) && form.matches("[01]")) {
      return NodeValue.makeBoolean(form.equals("1")).asNode();
    }
    boolean isFloat = type.equals(XSDDatatype.XSDfloat);
    if (digits == null
        || !(isFloat || type.equals(XSDDatatype.XSDdouble))
        || !type.isValid(digits.getLiteralLexicalForm())) {
      return literal;
    }
    double value = Double.parseDouble(digits.getLiteralLexicalForm());
    return NodeFactory.createLiteralDT(
        isFloat ? Float.toString((float) value) : Double.toString(value), type);
  }

  private static Var digitsOf(Var variable) {
    return Var.alloc(Selection.OURS + "digits_" + variable.getVarName());
  }

  private static long numberOf(Node count) {
    return Long.parseLong(count.getLiteralLexicalForm());
  }

  private static String names(List<Var> variables) {
    return variables.stream().map(Var::toString).collect(joining(" "));
  }

  private static boolean holdsBlankNode(Node term) {
    return term.isTripleTerm()
        ? holdsBlankNode(term.getTriple().getSubject())
            || holdsBlankNode(term.getTriple().getObject())
        : term.isBlank();
  }
}
