package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.GraphSetter;
import io.github.jellykafka.functions.ShapeValidator;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Fails on a record that violates SHACL shapes, with the report in the error. */
public final class ValidateShapes<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String SHAPES = "shapes";
  private static final String FILE = "shapes.file";

  @Override
  public ConfigDef config() {
    return Settings.withTimeout(
        new ConfigDef()
            .define(
                SHAPES,
                ConfigDef.Type.STRING,
                null,
                Importance.HIGH,
                "The SHACL shapes, as Turtle. Set either this or `shapes.file`.")
            .define(
                FILE,
                ConfigDef.Type.STRING,
                null,
                Importance.HIGH,
                "A file on the worker with the shapes, in the syntax that its extension names, or"
                    + " else Turtle. It is read when the task starts."));
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    ShapeValidator validator =
        new ShapeValidator(
            GraphSetter.defaultGraph().apply(shapes(config)).toGraph(), Settings.timeout(config));
    return record -> {
      validator.require(statements(record));
      return Optional.of(record);
    };
  }

  private static RdfBatch shapes(AbstractConfig config) {
    try {
      if (Settings.isFirstOf(config, SHAPES, FILE)) {
        return RdfInput.of(RdfSyntax.TURTLE).read(config.getString(SHAPES));
      }
      String file = config.getString(FILE);
      List<RdfBatch> batches = new ArrayList<>();
      RdfInput.of(RdfSyntax.byFileName(file).orElse(RdfSyntax.TURTLE))
          .parse(Path.of(file), batches::add);
      return RdfBatch.concat(batches);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read the shapes: " + e, e);
    } catch (RdfException e) {
      throw new IllegalArgumentException("The shapes are not valid RDF: " + e.getMessage(), e);
    }
  }
}
