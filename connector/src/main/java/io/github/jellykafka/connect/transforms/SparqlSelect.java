package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.functions.Select;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;

/** Turns the rows of a SPARQL SELECT into structs, with a field for each variable. */
public final class SparqlSelect<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String TYPES = "types";
  private static final String ROWS = "rows";

  @Override
  public ConfigDef config() {
    return Settings.withQuery(new ConfigDef(), "SELECT", Select::new)
        .define(
            TYPES,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.MEDIUM,
            "The types of fields, each as VARIABLE:TYPE, where a type is "
                + Column.TYPES
                + ". Other fields are strings.")
        .define(
            ROWS,
            ConfigDef.Type.STRING,
            "one",
            ConfigDef.CaseInsensitiveValidString.in("one", "all"),
            Importance.MEDIUM,
            "`one`: the value is the row's struct; a record with no row is dropped, and one with"
                + " several is an error. `all`: the value is a struct whose field `rows` is an array"
                + " of them.");
  }

  @Override
  boolean givesStatements() {
    return false;
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    Select select = new Select(config.getString(Settings.QUERY), Settings.timeout(config));
    List<Column> columns = columns(select.variables(), config.getList(TYPES));
    SchemaBuilder fields = SchemaBuilder.struct().name("io.github.jellykafka.Row");
    columns.forEach(column -> fields.field(column.name(), column.schema()));
    Schema row = fields.build();
    Function<R, List<Struct>> rows =
        record ->
            select.apply(statements(record)).stream()
                .map(terms -> toStruct(row, columns, terms))
                .toList();
    if (config.getString(ROWS).equalsIgnoreCase("one")) {
      return record -> only(rows.apply(record)).map(struct -> withValue(record, struct));
    }
    Schema table =
        SchemaBuilder.struct()
            .name("io.github.jellykafka.Rows")
            .field(ROWS, SchemaBuilder.array(row).build())
            .build();
    return record ->
        Optional.of(withValue(record, new Struct(table).put(ROWS, rows.apply(record))));
  }

  private static List<Column> columns(List<String> variables, List<String> typeSettings) {
    Map<String, String> types = new HashMap<>();
    for (String setting : typeSettings) {
      String[] parts = setting.split(":", 2);
      String variable = parts[0].strip().replaceFirst("^[?$]", "");
      if (parts.length < 2 || !variables.contains(variable)) {
        throw new IllegalArgumentException(
            "'%s' in %s is not VARIABLE:TYPE with one of %s".formatted(setting, TYPES, variables));
      }
      types.put(variable, parts[1]);
    }
    return variables.stream()
        .map(name -> Column.of(name, types.getOrDefault(name, "string")))
        .toList();
  }

  private static Struct toStruct(Schema schema, List<Column> columns, Map<String, Node> terms) {
    Struct struct = new Struct(schema);
    for (Column column : columns) {
      Node term = terms.get(column.name());
      if (term != null) {
        struct.put(column.name(), column.valueOf(term));
      }
    }
    return struct;
  }

  private static Optional<Struct> only(List<Struct> rows) {
    if (rows.size() > 1) {
      throw new DataException(
          "The query gives %d rows, and a transform makes one record. Set %s=all for an array."
              .formatted(rows.size(), ROWS));
    }
    return rows.stream().findFirst();
  }

  private R withValue(R record, Struct value) {
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        record.keySchema(),
        record.key(),
        value.schema(),
        value,
        record.timestamp());
  }
}
