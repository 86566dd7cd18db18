package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.ThriftRows;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.atlas.lib.Cache;
import org.apache.jena.atlas.lib.CacheFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.thrift.ThriftConvert;
import org.apache.jena.riot.thrift.wire.RDF_DataTuple;
import org.apache.jena.riot.thrift.wire.RDF_Term;
import org.apache.jena.riot.thrift.wire.RDF_VarTuple;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.vocabulary.RDF;

/**
 * Reads Jena's binary results, which Fuseki writes several times faster than JSON. They have no
 * closing mark, so only a count in the reply can show that it is whole.
 */
final class ThriftSolutions {
  static final String MEDIA_TYPE = "application/sparql-results+thrift";

  private static final int CACHED_IRIS = 1 << 13;

  private static final String OBJECT_OF = "<http://jena.apache.org/ARQ/function#object>";

  private ThriftSolutions() {}

  /**
   * An aggregate that counts the solutions whose objects Fuseki might not write as they are. It
   * makes a plain string of an {@code rdf:langString} without a tag, also inside a triple term.
   */
  static String doubtful(Selection selection) {
    StringBuilder carried = new StringBuilder("true");
    for (Var variable : selection.variables()) {
      if (selection.template().stream()
          .map(Quad::getObject)
          .anyMatch(object -> object.equals(variable) || object.isTripleTerm())) {
        String inner = carried(OBJECT_OF + "(" + variable + ")", "false");
        carried.append(
            " && IF(BOUND(%s), %s, true)".formatted(variable, carried(variable.toString(), inner)));
      }
    }
    return "SUM(IF(COALESCE(" + carried + ", false), 0, 1))";
  }

  private static String carried(String term, String ifTripleTerm) {
    return """
        IF(isIRI(%1$s), true, IF(isLiteral(%1$s), \
        DATATYPE(%1$s) NOT IN (<%2$s>, <%3$s>) || LANG(%1$s) != "", isBlank(%1$s) || %4$s))"""
        .formatted(term, RDF.dtLangString.getURI(), RDF.dtDirLangString.getURI(), ifTripleTerm);
  }

  static void read(InputStream body, Consumer<Binding> solutions) throws IOException {
    ThriftRows rows = new ThriftRows(body);
    RDF_VarTuple head = new RDF_VarTuple();
    if (!rows.read(head) || !head.isSetVars()) {
      throw new RdfException("The reply names no variables");
    }
    List<Var> variables = head.getVars().stream().map(it -> Var.alloc(it.getName())).toList();
    Cache<String, Node> iris = CacheFactory.createSimpleCache(CACHED_IRIS);
    for (RDF_DataTuple row = new RDF_DataTuple(); rows.read(row); row = new RDF_DataTuple()) {
      if (row.getRowSize() != variables.size()) {
        throw new RdfException("A row does not have a value for each variable");
      }
      BindingBuilder solution = Binding.builder();
      for (int i = 0; i < variables.size(); i++) {
        RDF_Term term = row.getRow().get(i);
        if (!term.isSetUndefined()) {
          solution.add(variables.get(i), ThriftConvert.convert(iris, term));
        }
      }
      solutions.accept(solution.build());
    }
  }
}
