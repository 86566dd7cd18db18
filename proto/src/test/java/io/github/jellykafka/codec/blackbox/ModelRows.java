package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.ModelStream.require;

import com.google.protobuf.Message;
import io.github.jellykafka.proto.RdfQuad;
import io.github.jellykafka.proto.RdfStreamRow;
import io.github.jellykafka.proto.RdfTriple;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** The row layout, for {@link ModelStream}. */
final class ModelRows {
  private final ModelStream stream;
  private final ModelStream.Sequence sequence;
  private final Map<String, Node> previous = new HashMap<>();
  private Node graph;

  ModelRows(ModelStream stream) {
    this.stream = stream;
    this.sequence = stream.new Sequence();
  }

  void read(RdfStreamRow row) {
    int type = stream.options.getPhysicalTypeValue();
    switch (row.getRowCase()) {
      case OPTIONS ->
          require(row.getOptions().getAllFields().equals(stream.options.getAllFields()));
      case NAME -> stream.names.set(row.getName().getId(), row.getName().getValue());
      case PREFIX -> stream.prefixes.set(row.getPrefix().getId(), row.getPrefix().getValue());
      case DATATYPE ->
          stream.datatypes.set(row.getDatatype().getId(), row.getDatatype().getValue());
      case NAMESPACE -> sequence.declare(row.getNamespace());
      case TRIPLE -> {
        require(type != 2);
        RdfTriple triple = row.getTriple();
        Node in = type == 1 ? Quad.defaultGraphIRI : graph;
        stream.add(term(triple, "s"), term(triple, "p"), term(triple, "o"), in);
      }
      case QUAD -> {
        require(type == 2);
        RdfQuad quad = row.getQuad();
        stream.add(term(quad, "s"), term(quad, "p"), term(quad, "o"), term(quad, "g"));
      }
      case GRAPH_START -> {
        require(type == 3 && graph == null);
        graph = sequence.term(row.getGraphStart(), "g");
        require(graph != null);
      }
      case GRAPH_END -> {
        require(graph != null);
        graph = null;
      }
      case ROW_NOT_SET -> require(false);
    }
  }

  private Node term(Message statement, String position) {
    Node term = sequence.term(statement, position);
    if (term != null) {
      previous.put(position, term);
    }
    return previous.get(position);
  }
}
