package io.github.jellykafka.connect;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.Utf8;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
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

  private static final Field DATATYPE_FIELD = TERM.field(DATATYPE);
  private static final Field LANGUAGE_FIELD = TERM.field(LANGUAGE);
  private static final Field DIRECTION_FIELD = TERM.field(DIRECTION);
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private StatementStructs() {}

  static Struct toStruct(PackedStatements statements, int row) {
    Struct statement = new Struct(STATEMENT);
    for (Position position : Position.OF_QUAD) {
      int id = statements.term(row, position);
      if (id != TermTable.NONE) {
        statement.put(
            STATEMENT.fields().get(position.index), toStruct(new RdfTerm(statements.terms(), id)));
      }
    }
    return statement;
  }

  /** Reads structs, or the maps that stand for them in data without a schema. */
  static RdfBatch toBatch(List<?> statements) {
    StatementsBuilder batch = new StatementsBuilder();
    TermTableBuilder terms = batch.terms();
    batch.reserve(statements.size());
    for (Object statement : statements) {
      try {
        batch.add(
            read(statement, SUBJECT, terms, 0),
            read(statement, PREDICATE, terms, 0),
            read(statement, OBJECT, terms, 0),
            field(statement, GRAPH) == null
                ? TermTable.NONE
                : terms.asGraph(read(statement, GRAPH, terms, 0)));
      } catch (IllegalArgumentException | JellyException | JsonParseException e) {
        throw new DataException(
            "Statement " + (batch.size() + 1) + " of the record is not valid: " + e.getMessage(),
            e);
      }
    }
    return RdfBatch.of(batch.build(), Map.of());
  }

  private static Struct toStruct(RdfTerm term) {
    Struct struct = new Struct(TERM);
    describe(
        term,
        (field, value) -> struct.put(field, value instanceof String ? value : JSON.toJson(value)));
    return struct;
  }

  private static Map<String, Object> toMap(RdfTerm term) {
    Map<String, Object> map = new LinkedHashMap<>();
    describe(term, (field, value) -> map.put(field.name(), value));
    return map;
  }

  private static void describe(RdfTerm term, BiConsumer<Field, Object> fields) {
    switch (term.kind()) {
      case TRIPLE_TERM -> {
        Map<String, Object> triple = new LinkedHashMap<>();
        triple.put(SUBJECT, toMap(term.subject()));
        triple.put(PREDICATE, toMap(term.predicate()));
        triple.put(OBJECT, toMap(term.object()));
        fields.accept(TYPE_FIELD, "triple");
        fields.accept(VALUE_FIELD, triple);
      }
      case LITERAL -> describeLiteral(term, fields);
      default -> {
        fields.accept(TYPE_FIELD, term.kind() == RdfTerm.Kind.IRI ? "uri" : "bnode");
        fields.accept(VALUE_FIELD, term.text());
      }
    }
  }

  private static void describeLiteral(RdfTerm literal, BiConsumer<Field, Object> fields) {
    fields.accept(TYPE_FIELD, "literal");
    fields.accept(VALUE_FIELD, literal.text());
    fields.accept(DATATYPE_FIELD, literal.datatype());
    String language = literal.language();
    if (!language.isEmpty()) {
      fields.accept(LANGUAGE_FIELD, language);
    }
    if (!literal.direction().isEmpty()) {
      fields.accept(DIRECTION_FIELD, literal.direction());
    }
  }

  /** Adds the term at a place of a statement that is inside so many triple terms. */
  private static int read(
      @Nullable Object statement, String place, TermTableBuilder terms, int depth) {
    Object term = field(statement, place);
    if (term == null) {
      throw new IllegalArgumentException("it has no " + place);
    }
    String type = requiredText(term, TYPE);
    return switch (type) {
      case "uri" -> readIri(requiredText(term, VALUE), terms);
      case "bnode" -> terms.add(TermKind.BLANK, TermTable.NONE, requiredText(term, VALUE));
      case "literal" -> readLiteral(term, terms);
      case "triple" -> readTriple(field(term, VALUE), terms, depth + 1);
      default ->
          throw new IllegalArgumentException(
              "its " + place + " has the type '" + type + "', not uri, bnode, literal or triple");
    };
  }

  private static int readIri(String iri, TermTableBuilder terms) {
    byte[] text = Utf8.encode(iri);
    return terms.iri(text, 0, text.length);
  }

  private static int readTriple(@Nullable Object value, TermTableBuilder terms, int depth) {
    if (depth > Limits.NESTING) {
      throw new IllegalArgumentException("triple terms nest more than " + Limits.NESTING + " deep");
    }
    Object triple = value instanceof String json ? JSON.fromJson(json, Map.class) : value;
    return terms.triple(
        read(triple, SUBJECT, terms, depth),
        read(triple, PREDICATE, terms, depth),
        read(triple, OBJECT, terms, depth));
  }

  private static int readLiteral(Object term, TermTableBuilder terms) {
    int literal =
        terms.add(TermKind.LITERAL, readQualifier(term, terms), requiredText(term, VALUE));
    if (terms.isTooLong(literal)) {
      throw new IllegalArgumentException(
          "a number is longer than " + Limits.NUMBER_LENGTH + " characters");
    }
    return literal;
  }

  private static int readQualifier(Object literal, TermTableBuilder terms) {
    String datatype = text(literal, DATATYPE);
    String language = text(literal, LANGUAGE);
    String direction = text(literal, DIRECTION);
    if (language == null || language.isEmpty()) {
      if (direction != null) {
        throw new IllegalArgumentException("a literal has a direction but no language");
      }
      return datatype == null ? TermTable.NONE : terms.asDatatype(readIri(datatype, terms));
    }
    String taggedType = (direction == null ? RDF.dtLangString : RDF.dtDirLangString).getURI();
    if (datatype != null && !datatype.equals(taggedType)) {
      throw new IllegalArgumentException(
          "a literal has both a language and the datatype " + datatype);
    }
    byte[] tag = Utf8.encode(language);
    int qualifier = terms.language(tag, 0, tag.length, numberOf(direction));
    if (qualifier == TermTable.NONE) {
      throw new IllegalArgumentException("a literal's language tag is malformed");
    }
    return qualifier;
  }

  private static int numberOf(@Nullable String direction) {
    if (direction == null) {
      return LanguageTags.NO_DIRECTION;
    }
    return switch (direction) {
      case "ltr" -> LanguageTags.LTR;
      case "rtl" -> LanguageTags.RTL;
      default -> throw new IllegalArgumentException("a literal's direction is not ltr or rtl");
    };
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
