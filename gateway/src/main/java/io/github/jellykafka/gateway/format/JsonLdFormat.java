package io.github.jellykafka.gateway.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.RdfTerm.Kind;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.BlankLabels;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.irix.IRIs;

/**
 * A line of elements for an array in expanded JSON-LD. The last is the mark, whose keys are not
 * IRIs, so that processors ignore it. A general JSON-LD writer will not do: it numbers blank nodes
 * from zero in each document, which would merge those of different items.
 */
final class JsonLdFormat implements Format {
  private static final String XSD_STRING = "http://www.w3.org/2001/XMLSchema#string";

  @Override
  public RdfSyntax syntax() {
    return RdfSyntax.JSONLD;
  }

  @Override
  public List<byte[]> write(RdfBatch batch, Mark mark) {
    StringBuilder line = new StringBuilder();
    RdfTerm subject = null;
    RdfTerm graph = null;
    JsonObject node = new JsonObject();
    List<JsonObject> elements = new ArrayList<>();
    for (RdfCursor quad = batch.cursor(); quad.next(); ) {
      if (!quad.subject().equals(subject) || !quad.graph().equals(graph)) {
        subject = quad.subject();
        graph = quad.graph();
        node = reference(subject);
        elements.add(graph.kind() == Kind.DEFAULT_GRAPH ? node : inGraph(graph, node));
      }
      add(node, iri(quad.predicate()), value(quad.object()));
    }
    elements.forEach(element -> line.append(element).append(','));
    return List.of(line.append(mark.json()).append('\n').toString().getBytes(UTF_8));
  }

  private static JsonObject inGraph(RdfTerm name, JsonObject node) {
    JsonObject graph = reference(name);
    add(graph, "@graph", node);
    return graph;
  }

  private static void add(JsonObject object, String key, JsonObject value) {
    if (!object.has(key)) {
      object.add(key, new JsonArray());
    }
    object.getAsJsonArray(key).add(value);
  }

  private static JsonObject value(RdfTerm object) {
    if (object.kind() != Kind.LITERAL) {
      return reference(object);
    }
    JsonObject literal = new JsonObject();
    literal.addProperty("@value", object.text());
    if (!object.language().isEmpty()) {
      literal.addProperty("@language", object.language());
      if (!object.direction().isEmpty()) {
        literal.addProperty("@direction", object.direction());
      }
    } else if (!object.datatype().equals(XSD_STRING)) {
      literal.addProperty("@type", absolute(object.datatype()));
    }
    return literal;
  }

  private static JsonObject reference(RdfTerm node) {
    JsonObject reference = new JsonObject();
    reference.addProperty(
        "@id", node.kind() == Kind.BLANK_NODE ? "_:" + BlankLabels.spell(node.text()) : iri(node));
    return reference;
  }

  private static String iri(RdfTerm node) {
    if (node.kind() != Kind.IRI) {
      throw new RdfException("JSON-LD cannot hold triple terms or generalized statements");
    }
    return absolute(node.text());
  }

  /** Any other text could read as a keyword or a blank node, or be dropped. */
  private static String absolute(String iri) {
    if (IRIs.scheme(iri) == null || !Character.isLetter(iri.charAt(0))) {
      throw new RdfException("JSON-LD cannot hold an IRI that has no scheme");
    }
    return iri;
  }
}
