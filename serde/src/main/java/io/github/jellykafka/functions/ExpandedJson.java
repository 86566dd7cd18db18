package io.github.jellykafka.functions;

import com.apicatalog.jcs.Jcs;
import com.apicatalog.jsonld.json.JsonUtils;
import com.apicatalog.jsonld.lang.Keywords;
import com.apicatalog.jsonld.lang.LanguageTag;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.nodes.Literals;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;

/**
 * Collects the statements of expanded JSON-LD. JSON-LD's own algorithm silently drops a statement
 * with a relative IRI or an odd language tag, and rounds numbers to 16 digits. This one refuses the
 * first two and keeps every digit.
 */
final class ExpandedJson {
  // JSON-LD's bound on what it reads as an integer.
  private static final int INTEGER_DIGITS = 21;
  // Written out, 1e999999999 would fill the heap.
  private static final int MAX_EXPONENT = 1000;

  private final Set<Quad> quads = new LinkedHashSet<>();
  private final @Nullable IRIx base;
  private @Nullable String scope;
  private int unnamed;

  ExpandedJson(@Nullable IRIx base) {
    this.base = base;
  }

  void add(JsonValue expanded) {
    for (JsonValue item : items(expanded)) {
      JsonObject object = item.asJsonObject();
      if (object.keySet().equals(Set.of(Keywords.GRAPH))) {
        nodes(object.get(Keywords.GRAPH), Quad.defaultGraphIRI);
      } else {
        node(object, identify(object), Quad.defaultGraphIRI);
      }
    }
  }

  RdfBatch toBatch() {
    RdfBatch batch = RdfBatch.of(List.copyOf(quads));
    return scope == null ? batch : batch.withLocalScope(scope);
  }

  private void nodes(@Nullable JsonValue objects, Node graph) {
    for (JsonValue item : items(objects)) {
      node(item.asJsonObject(), identify(item.asJsonObject()), graph);
    }
  }

  private void node(JsonObject object, Node subject, Node graph) {
    for (JsonValue type : items(object.get(Keywords.TYPE))) {
      quads.add(Quad.create(graph, subject, RDF.Nodes.type, resource(type)));
    }
    object.forEach(
        (property, values) -> {
          if (!Keywords.contains(property)) {
            for (JsonValue value : items(values)) {
              link(subject, iri(property), value.asJsonObject(), graph);
            }
          }
        });
    if (object.get(Keywords.REVERSE) instanceof JsonObject reverse) {
      reverse.forEach(
          (property, values) -> {
            for (JsonValue value : items(values)) {
              Node other = identify(value.asJsonObject());
              quads.add(Quad.create(graph, other, iri(property), subject));
              node(value.asJsonObject(), other, graph);
            }
          });
    }
    nodes(object.get(Keywords.INCLUDED), graph);
    nodes(object.get(Keywords.GRAPH), subject);
  }

  private void link(Node subject, Node predicate, JsonObject value, Node graph) {
    if (value.containsKey(Keywords.VALUE)) {
      quads.add(Quad.create(graph, subject, predicate, literal(value)));
    } else if (value.containsKey(Keywords.LIST)) {
      Node from = subject;
      Node by = predicate;
      for (JsonValue item : items(value.get(Keywords.LIST))) {
        Node cell = blank("n" + unnamed++);
        quads.add(Quad.create(graph, from, by, cell));
        link(cell, RDF.Nodes.first, item.asJsonObject(), graph);
        from = cell;
        by = RDF.Nodes.rest;
      }
      quads.add(Quad.create(graph, from, by, RDF.Nodes.nil));
    } else {
      Node object = identify(value);
      quads.add(Quad.create(graph, subject, predicate, object));
      node(value, object, graph);
    }
  }

  private Node identify(JsonObject object) {
    JsonValue id = object.get(Keywords.ID);
    return id == null ? blank("n" + unnamed++) : resource(id);
  }

  private Node resource(JsonValue id) {
    String text = id instanceof JsonString string ? string.getString() : id.toString();
    return text.startsWith("_:") ? blank("b" + text.substring(2)) : iri(resolve(text));
  }

  private String resolve(String reference) {
    try {
      return base == null || IriTemplate.isIri(reference)
          ? reference
          : base.resolve(reference).str();
    } catch (IRIException e) {
      throw new FunctionException("'" + reference + "' is not an IRI: " + e.getMessage(), e);
    }
  }

  private Node blank(String label) {
    if (scope == null) {
      scope = BlankNodes.freshScope();
    }
    return NodeFactory.createBlankNode(scope + label);
  }

  private static Node iri(String text) {
    if (!IriTemplate.isIri(text)) {
      throw new FunctionException(
          "'"
              + text
              + "' is not an absolute IRI: give the context a @base or a @vocab, or use a"
              + " subject template");
    }
    return NodeFactory.createURI(text);
  }

  private static Node literal(JsonObject object) {
    JsonValue value = object.getOrDefault(Keywords.VALUE, JsonValue.NULL);
    String datatype = object.getString(Keywords.TYPE, null);
    if (Keywords.JSON.equals(datatype)) {
      return typed(Jcs.canonize(value), RDF.dtRDFJSON.getURI());
    }
    if (value instanceof JsonNumber number) {
      return number(number.bigDecimalValue(), datatype);
    }
    if (!(value instanceof JsonString string)) {
      return typed(value.toString(), datatype == null ? XSD.xboolean.getURI() : datatype);
    }
    String language = object.getString(Keywords.LANGUAGE, null);
    if (language == null) {
      return typed(string.getString(), datatype == null ? XSD.xstring.getURI() : datatype);
    }
    if (!LanguageTag.isWellFormed(language)) {
      throw new FunctionException("'" + language + "' is not a language tag");
    }
    return NodeFactory.createLiteralDirLang(
        string.getString(), language, object.getString(Keywords.DIRECTION, null));
  }

  private static Node number(BigDecimal number, @Nullable String datatype) {
    BigDecimal digits = number.stripTrailingZeros();
    long exponent = digits.precision() - 1L - digits.scale();
    if (Math.abs(exponent) > MAX_EXPONENT) {
      throw new FunctionException("A number has an exponent beyond the limit of " + MAX_EXPONENT);
    }
    boolean integer = digits.scale() <= 0 && exponent < INTEGER_DIGITS;
    String type = datatype != null ? datatype : (integer ? XSD.integer : XSD.xdouble).getURI();
    if (!type.equals(XSD.xdouble.getURI()) && !type.equals(XSD.xfloat.getURI())) {
      return typed(digits.toPlainString(), type);
    }
    String mantissa = digits.movePointLeft((int) exponent).toPlainString();
    return typed(mantissa + (mantissa.contains(".") ? "E" : ".0E") + exponent, type);
  }

  private static Node typed(String text, String datatype) {
    return Literals.typed(text, Literals.datatype(iri(datatype).getURI()));
  }

  private static Collection<JsonValue> items(@Nullable JsonValue value) {
    return JsonUtils.isNull(value) ? List.of() : JsonUtils.toCollection(value);
  }
}
