package io.github.jellykafka.gateway.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.BlankLabels;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.irix.IRIs;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.XSD;

/**
 * A line of elements for an array in expanded JSON-LD. The last is the mark, whose keys are not
 * IRIs, so that processors ignore it. A general JSON-LD writer will not do: it numbers blank nodes
 * from zero in each document, which would merge those of different items.
 */
final class JsonLdFormat implements Format {
  @Override
  public RdfSyntax syntax() {
    return RdfSyntax.JSONLD;
  }

  @Override
  public List<byte[]> write(RdfBatch batch, Mark mark) {
    StringBuilder line = new StringBuilder();
    Quad previous = null;
    JsonObject node = new JsonObject();
    List<JsonObject> elements = new ArrayList<>();
    for (Quad quad : batch.quads()) {
      if (previous == null
          || !previous.getSubject().equals(quad.getSubject())
          || !previous.getGraph().equals(quad.getGraph())) {
        node = reference(quad.getSubject());
        elements.add(quad.isDefaultGraph() ? node : inGraph(quad.getGraph(), node));
      }
      add(node, iri(quad.getPredicate()), value(quad.getObject()));
      previous = quad;
    }
    elements.forEach(element -> line.append(element).append(','));
    return List.of(line.append(mark.json()).append('\n').toString().getBytes(UTF_8));
  }

  private static JsonObject inGraph(Node name, JsonObject node) {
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

  private static JsonObject value(Node object) {
    if (!object.isLiteral()) {
      return reference(object);
    }
    JsonObject literal = new JsonObject();
    literal.addProperty("@value", object.getLiteralLexicalForm());
    if (!object.getLiteralLanguage().isEmpty()) {
      literal.addProperty("@language", object.getLiteralLanguage());
      if (object.getLiteralBaseDirection() != null) {
        literal.addProperty("@direction", object.getLiteralBaseDirection().direction());
      }
    } else if (!object.getLiteralDatatypeURI().equals(XSD.xstring.getURI())) {
      literal.addProperty("@type", absolute(object.getLiteralDatatypeURI()));
    }
    return literal;
  }

  private static JsonObject reference(Node node) {
    JsonObject reference = new JsonObject();
    reference.addProperty(
        "@id", node.isBlank() ? "_:" + BlankLabels.spell(node.getBlankNodeLabel()) : iri(node));
    return reference;
  }

  private static String iri(Node node) {
    if (!node.isURI()) {
      throw new RdfException("JSON-LD cannot hold triple terms or generalized statements");
    }
    return absolute(node.getURI());
  }

  /** Any other text could read as a keyword or a blank node, or be dropped. */
  private static String absolute(String iri) {
    if (IRIs.scheme(iri) == null || !Character.isLetter(iri.charAt(0))) {
      throw new RdfException("JSON-LD cannot hold an IRI that has no scheme");
    }
    return iri;
  }
}
