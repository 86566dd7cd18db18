package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** The rows of a SPARQL SELECT over a record. A row has no entry for an unbound variable. */
public final class Select implements Function<RdfBatch, List<Map<String, Node>>> {
  private final RecordQuery query;
  private final List<Var> variables;

  /** With a time limit of ten seconds a record. */
  public Select(String query) {
    this(query, TimeLimit.DEFAULT);
  }

  public Select(String query, Duration timeLimit) {
    this.query = new RecordQuery(query, QueryType.SELECT, timeLimit);
    this.variables = List.copyOf(this.query.query().getProjectVars());
  }

  /** The names of the selected variables, in order. */
  public List<String> variables() {
    return variables.stream().map(Var::getVarName).toList();
  }

  @Override
  public List<Map<String, Node>> apply(RdfBatch batch) {
    return query.run(
        batch,
        execution -> {
          List<Map<String, Node>> rows = new ArrayList<>();
          RecordQuery.drain(execution.select(), binding -> rows.add(toRow(binding)));
          return rows;
        });
  }

  private Map<String, Node> toRow(Binding binding) {
    Map<String, Node> row = new LinkedHashMap<>();
    for (Var variable : variables) {
      Node node = binding.get(variable);
      if (node != null) {
        row.put(variable.getVarName(), RecordQuery.requireAbsolute(node));
      }
    }
    return row;
  }
}
