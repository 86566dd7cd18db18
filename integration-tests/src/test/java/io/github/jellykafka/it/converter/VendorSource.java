package io.github.jellykafka.it.converter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/**
 * A source that knows nothing of RDF. Each file of {@code directory} is a record, in the order of
 * their names. By its extension a file gives a string, bytes, or a struct from one line of CSV.
 */
public final class VendorSource extends SourceConnector {
  private Map<String, String> settings;

  @Override
  public void start(Map<String, String> settings) {
    this.settings = settings;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return Reader.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return List.of(settings);
  }

  @Override
  public void stop() {}

  @Override
  public ConfigDef config() {
    return new ConfigDef();
  }

  @Override
  public String version() {
    return "1";
  }

  public static final class Reader extends SourceTask {
    private static final Map<String, String> PARTITION = Map.of("source", "vendor");
    private static final Map<String, String> TYPES =
        Map.of("jsonld", "application/ld+json", "rdf", "application/rdf+xml");
    private static final Schema ROW =
        SchemaBuilder.struct()
            .field("id", Schema.INT32_SCHEMA)
            .field("room", Schema.STRING_SCHEMA)
            .field("degrees", Schema.FLOAT64_SCHEMA)
            .build();

    private Map<String, String> settings;
    private String last;

    @Override
    public void start(Map<String, String> settings) {
      this.settings = settings;
      Map<String, Object> offset = context.offsetStorageReader().offset(PARTITION);
      last = offset == null ? "" : (String) offset.get("name");
    }

    @Override
    public List<SourceRecord> poll() throws InterruptedException {
      Thread.sleep(50);
      try (Stream<Path> files = Files.list(Path.of(settings.get("directory")))) {
        List<Path> fresh =
            files.filter(f -> f.getFileName().toString().compareTo(last) > 0).sorted().toList();
        return fresh.stream().map(this::read).toList();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private SourceRecord read(Path file) {
      last = file.getFileName().toString();
      String extension = last.substring(last.indexOf('.') + 1);
      SchemaAndValue data = valueOf(extension, bytesOf(file));
      SourceRecord record =
          new SourceRecord(
              PARTITION, Map.of("name", last), settings.get("topic"), data.schema(), data.value());
      record.headers().addString("file", last);
      if (TYPES.containsKey(extension)) {
        record.headers().addString("Content-Type", TYPES.get(extension));
      }
      return record;
    }

    private static SchemaAndValue valueOf(String extension, byte[] bytes) {
      String text = new String(bytes, UTF_8);
      if (extension.equals("csv")) {
        String[] cells = text.split(",", -1);
        return new SchemaAndValue(
            ROW,
            new Struct(ROW)
                .put("id", Integer.valueOf(cells[0]))
                .put("room", cells[1])
                .put("degrees", Double.valueOf(cells[2])));
      }
      return extension.equals("rdf")
          ? new SchemaAndValue(Schema.BYTES_SCHEMA, bytes)
          : new SchemaAndValue(Schema.STRING_SCHEMA, text);
    }

    private static byte[] bytesOf(Path file) {
      try {
        return Files.readAllBytes(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void stop() {}

    @Override
    public String version() {
      return "1";
    }
  }
}
