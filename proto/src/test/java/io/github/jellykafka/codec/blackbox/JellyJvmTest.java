package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static org.junit.jupiter.api.Assertions.assertEquals;

import eu.neverblink.jelly.convert.jena.riot.JellyFormat;
import eu.neverblink.jelly.convert.jena.riot.JellyLanguage;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Jelly-JVM 3.7.1 and the codec read each other's rows. */
class JellyJvmTest {
  private static final List<RDFFormat> FORMATS =
      List.of(JellyFormat.JELLY_SMALL_ALL_FEATURES, JellyFormat.JELLY_BIG_ALL_FEATURES);

  static List<String> datasets() {
    return Reference.DATASETS;
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void realData(String name) throws IOException {
    RdfBatch batch = RdfBatch.of(Reference.start(name, 10_000));
    checkTheyReadOurs(JellyOptions.rows(), List.of(batch));
    for (RDFFormat format : FORMATS) {
      checkWeReadTheirs(batch, format, true);
    }
  }

  @Test
  void theyReadRandomStreamsAndRecords() {
    Seeds.forEach(
        150,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          if (!options.columnar()) {
            checkTheyReadOurs(options, new RandomRdf(random, options).batches(3, 150));
          }
        });
  }

  @Test
  void weReadRandomStreamsAndRecords() {
    Seeds.forEach(
        100,
        random -> {
          RandomRdf rdf = new RandomRdf(random, RandomRdf.Extra.GENERALIZED, true);
          List<Quad> quads = new ArrayList<>(rdf.next(600).quads());
          quads.add(quad(Terms.S, Terms.P, Terms.O));
          checkWeReadTheirs(
              RdfBatch.of(quads), FORMATS.get(random.nextInt(2)), random.nextBoolean());
        });
  }

  @Test
  void theyReadARecordOfSeveralFrames() throws IOException {
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      quads.add(quad(blank("b" + i % 7), Terms.P, string(i + "v".repeat(1_000))));
    }
    checkTheyReadOurs(JellyOptions.rows(), List.of(RdfBatch.of(quads)));
  }

  private static void checkTheyReadOurs(JellyOptions options, List<RdfBatch> batches)
      throws IOException {
    RdfBatch all = Terms.joined(batches);
    for (byte[] bytes :
        List.of(Frames.write(options, batches), new RecordEncoder(options).encode(all))) {
      RdfBatch read =
          Reference.parse(
              RDFParser.source(new ByteArrayInputStream(bytes)).lang(JellyLanguage.JELLY));
      assertSameStatements(renamed(all.quads()), renamed(read.quads()));
      assertEquals(all.prefixes(), read.prefixes());
    }
  }

  private static void checkWeReadTheirs(RdfBatch batch, RDFFormat format, boolean delimited)
      throws IOException {
    Context context = new Context();
    context.set(JellyLanguage.SYMBOL_DELIMITED_OUTPUT, delimited);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StreamRDF writer = StreamRDFWriter.getWriterStream(out, format, context);
    writer.start();
    batch.quads().forEach(writer::quad);
    writer.finish();

    assertSameStatements(batch.quads(), Frames.readAll(out.toByteArray()).quads());
    assertSameStatements(
        renamed(batch.quads()), renamed(new RecordDecoder().decode(out.toByteArray()).quads()));
  }
}
