package io.github.jellykafka.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.nodes.Literals;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import java.nio.file.Path;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Jena must start cleanly whichever of our classes is first, also with Fuseki's modules beside it.
 */
class FirstUseTest {
  @ParameterizedTest
  @ValueSource(strings = {"encoder", "decoder", "tables", "literals"})
  void inANewJvm(String first) throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName(),
                first)
            .redirectErrorStream(true)
            .start();

    assertThat(jvm.inputReader().lines()).endsWith("true");
    assertThat(jvm.waitFor()).isZero();
  }

  static final class Program {
    public static void main(String[] arguments) {
      JellyOptions options = JellyOptions.columns();
      Object unused =
          switch (arguments[0]) {
            case "encoder" -> new RecordEncoder(options);
            case "decoder" -> new RecordDecoder();
            case "tables" -> new SharedTables(options, List.of(), List.of(), List.of("urn:t"));
            default -> Literals.datatype("urn:t");
          };
      RdfBatch batch =
          RdfBatch.of(List.of(Quad.create(null, RDF.Nodes.nil, RDF.Nodes.type, RDF.Nodes.List)));
      byte[] record = new RecordEncoder(options).encode(batch);
      System.out.println(new RecordDecoder().decode(record).equals(batch));
    }
  }
}
