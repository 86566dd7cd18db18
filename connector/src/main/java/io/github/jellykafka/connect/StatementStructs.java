package io.github.jellykafka.connect;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.nodes.Literals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.graph.Triple;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The statement schema, which other vendors' connectors see and store. Terms have the types of
 * SPARQL's JSON results. A Connect schema cannot contain itself, so the value of a triple term is
 * its statement as JSON text.
 */
final class StatementStructs {
  private static final String TYPE = "type";
  private static final String VALUE = "value";
  private static final String DATATYPE = "datatype";
  private static final String LANGUAGE = "language";
  private static final String DIRECTION = "direction";
  private static final String SUBJECT = "subject";
  private static final String PREDICATE = "predicate";
  private static final String OBJECT = "object";
  private static final String GRAPH = "graph";

  // One schema for all four places: Avro allows a name only one definition.
  private static final Schema TERM =
      SchemaBuilder.struct()
          .name("io.github.jellykafka.Term")
          .version(1)
          .optional()
          .field(TYPE, Schema.STRING_SCHEMA)
          .field(VALUE, Schema.STRING_SCHEMA)
          .field(DATATYPE, Schema.OPTIONAL_STRING_SCHEMA)
          .field(LANGUAGE, Schema.OPTIONAL_STRING_SCHEMA)
          .field(DIRECTION, Schema.OPTIONAL_STRING_SCHEMA)
          .build();

  static final Schema STATEMENT =
      SchemaBuilder.struct()
          .name("io.github.jellykafka.Statement")
          .version(1)
          .field(SUBJECT, TERM)
          .field(PREDICATE, TERM)
          .field(OBJECT, TERM)
          .field(GRAPH, TERM)
          .build();

  private static final Field TYPE_FIELD = TERM.field(TYPE);
  private static final Field VALUE_FIELD = TERM.field(VALUE);

  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private StatementStructs() {}

  static Struct toStruct(Quad quad) {
    return new Struct(STATEMENT)
        .put(SUBJECT, toStruct(quad.getSubject()))
        .put(PREDICATE, toStruct(quad.getPredicate()))
        .put(OBJECT, toStruct(quad.getObject()))
        .put(GRAPH, quad.isDefaultGraph() ? null : toStruct(quad.getGraph()));
  }

  /** Reads structs, or the maps that stand for them in data without a schema. */
  static RdfBatch toBatch(List<?> statements) {
    List<Quad> quads = new ArrayList<>(statements.size());
    for (Object statement : statements) {
      try {
        Node graph =
            field(statement, GRAPH) == null ? Quad.defaultGraphIRI : toNode(statement, GRAPH);
        quads.add(Quad.create(graph, toTriple(statement)));
      } catch (IllegalArgumentException | JenaException | JsonParseException e) {
        throw new DataException(
            "Statement " + (quads.size() + 1) + " of the record is not valid: " + e.getMessage(),
            e);
      }
    }
    return RdfBatch.of(quads);
  }

  private static Struct toStruct(Node node) {
    Struct term = new Struct(TERM);
    describe(
        node,
        (field, value) -> term.put(field, value instanceof String ? value : JSON.toJson(value)));
    return term;
  }

  private static Map<String, Object> toMap(Node node) {
    Map<String, Object> term = new LinkedHashMap<>();
    describe(node, (field, value) -> term.put(field.name(), value));
    return term;
  }

  private static void describe(Node node, BiConsumer<Field, Object> term) {
    if (node.isURI()) {
      term.accept(TYPE_FIELD, "uri");
      term.accept(VALUE_FIELD, node.getURI());
    } else if (node.isBlank()) {
      term.accept(TYPE_FIELD, "bnode");
      term.accept(VALUE_FIELD, node.getBlankNodeLabel());
    } else if (node.isLiteral()) {
      term.accept(TYPE_FIELD, "literal");
      term.accept(VALUE_FIELD, node.getLiteralLexicalForm());
      term.accept(TERM.field(DATATYPE), node.getLiteralDatatypeURI());
      if (!node.getLiteralLanguage().isEmpty()) {
        term.accept(TERM.field(LANGUAGE), node.getLiteralLanguage());
      }
      if (node.getLiteralBaseDirection() != null) {
        term.accept(TERM.field(DIRECTION), node.getLiteralBaseDirection().direction());
      }
    } else if (node.isTripleTerm()) {
      Map<String, Object> triple = new LinkedHashMap<>();
      triple.put(SUBJECT, toMap(node.getTriple().getSubject()));
      triple.put(PREDICATE, toMap(node.getTriple().getPredicate()));
      triple.put(OBJECT, toMap(node.getTriple().getObject()));
      term.accept(TYPE_FIELD, "triple");
      term.accept(VALUE_FIELD, triple);
    } else {
      throw new DataException(node + " is not an RDF term");
    }
  }

  private static Triple toTriple(@Nullable Object statement) {
    return Triple.create(
        toNode(statement, SUBJECT), toNode(statement, PREDICATE), toNode(statement, OBJECT));
  }

  private static Node toNode(@Nullable Object statement, String place) {
    Object term = field(statement, place);
    if (term == null) {
      throw new IllegalArgumentException("it has no " + place);
    }
    String type = requiredText(term, TYPE);
    return switch (type) {
      case "uri" -> NodeFactory.createURI(requiredText(term, VALUE));
      case "bnode" -> NodeFactory.createBlankNode(requiredText(term, VALUE));
      case "literal" -> toLiteral(term);
      case "triple" -> {
        Object value = field(term, VALUE);
        yield NodeFactory.createTripleTerm(
            toTriple(value instanceof String json ? JSON.fromJson(json, Map.class) : value));
      }
      default ->
          throw new IllegalArgumentException(
              "its " + place + " has the type '" + type + "', not uri, bnode, literal or triple");
    };
  }

  private static Node toLiteral(Object term) {
    String value = requiredText(term, VALUE);
    String datatype = text(term, DATATYPE);
    String language = text(term, LANGUAGE);
    String direction = text(term, DIRECTION);
    String taggedType = (direction == null ? RDF.dtLangString : RDF.dtDirLangString).getURI();
    if (language != null && !language.isEmpty()) {
      if (datatype != null && !datatype.equals(taggedType)) {
        throw new IllegalArgumentException(
            "a literal has both a language and the datatype " + datatype);
      }
      return direction == null
          ? NodeFactory.createLiteralLang(value, language)
          : NodeFactory.createLiteralDirLang(value, language, TextDirection.create(direction));
    }
    if (direction != null) {
      throw new IllegalArgumentException("a literal has a direction but no language");
    }
    return datatype == null
        ? NodeFactory.createLiteralString(value)
        : Literals.typed(value, Literals.datatype(datatype));
  }

  private static String requiredText(Object term, String name) {
    String text = text(term, name);
    if (text == null) {
      throw new IllegalArgumentException("a term has no " + name);
    }
    return text;
  }

  private static @Nullable String text(Object term, String name) {
    Object value = field(term, name);
    if (value != null && !(value instanceof String)) {
      throw new IllegalArgumentException("the " + name + " of a term is not a string");
    }
    return (String) value;
  }

  private static @Nullable Object field(@Nullable Object holder, String name) {
    if (holder instanceof Struct struct) {
      Field field = struct.schema().field(name);
      return field == null ? null : struct.get(field);
    }
    if (holder instanceof Map<?, ?> map) {
      return map.get(name);
    }
    throw new IllegalArgumentException("a struct with the field '" + name + "' is expected");
  }
}
