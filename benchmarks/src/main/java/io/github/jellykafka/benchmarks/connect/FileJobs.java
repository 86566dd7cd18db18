package io.github.jellykafka.benchmarks.connect;

import eu.neverblink.jelly.convert.jena.riot.JellyLanguage;
import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Corpus;
import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.connect.file.RdfFileSinkConnector;
import io.github.jellykafka.connect.file.RdfFileSourceConnector;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.sparql.core.Quad;

/** The ways from one file to another. Each checks the file that it has written. */
record FileJobs(Setting setting, Plant plant) {
  /** What a job took. The heap is in MiB, and NaN where it was not measured. */
  record Cost(long nanos, double heap) {}

  /** More settings for the source's producer and for the sink, and the graph that they lead to. */
  record Variant(Map<String, String> producer, Map<String, String> sink, Node graph) {
    static final Variant PLAIN = new Variant(Map.of(), Map.of(), Quad.defaultGraphIRI);
  }

  /**
   * File source, topic, file sink. The clock runs from the request that creates the source until
   * the sink's file is on the disk and visible.
   */
  Cost connect(InputFiles input, RdfSyntax syntax, Variant variant) throws IOException {
    Path folder = setting.folder("output");
    String topic = plant.testbed.newTopic();
    Map<String, String> sink = new HashMap<>(variant.sink());
    sink.putAll(
        Map.of(
            "directory", folder.toString(),
            "format", syntax.id(),
            "roll.statements", Long.toString(input.statements()),
            "roll.bytes", "0",
            "roll.interval.ms", "0"));
    plant.sink(RdfFileSinkConnector.class, topic, sink);
    Map<String, String> source = new HashMap<>();
    variant.producer().forEach((name, value) -> source.put("producer.override." + name, value));
    source.put("files", input.in(syntax).toString());
    source.put("files.settle.ms", "0");
    input.warm();
    plant.heap.heapSinceLastCall();
    long start = System.nanoTime();
    plant.source(RdfFileSourceConnector.class, topic, source);
    plant.await(() -> !published(folder).isEmpty());
    Cost cost = new Cost(System.nanoTime() - start, plant.heap.heapSinceLastCall());
    plant.clear(topic);
    input.checkAndDelete("Connect", published(folder).get(0), variant.graph());
    return cost;
  }

  /** Jelly-JVM, or Jena's default parser and writer, streaming in this JVM with no Kafka. */
  Cost direct(InputFiles input, RdfSyntax syntax) throws IOException {
    boolean jelly = syntax == RdfSyntax.JELLY;
    Path output = setting.folder("output").resolve(input.in(syntax).getFileName());
    input.warm();
    long start = System.nanoTime();
    try (OutputStream out = InputFiles.open(output)) {
      RDFParser.source(input.in(syntax))
          .forceLang(jelly ? JellyLanguage.JELLY : Lang.NTRIPLES)
          .parse(
              jelly
                  ? InputFiles.jellyWriter(out)
                  : StreamRDFWriter.getWriterStream(out, Lang.NTRIPLES));
    }
    Cost cost = new Cost(System.nanoTime() - start, Double.NaN);
    input.checkAndDelete(jelly ? "Jelly-JVM" : "Jena", output);
    return cost;
  }

  /** The command {@code convert}, from this syntax to the other, the start of its JVM included. */
  Cost convert(InputFiles input, RdfSyntax syntax) throws IOException {
    Path folder = setting.folder("output");
    Path output = folder.resolve(syntax == RdfSyntax.JELLY ? "output.nt" : "output.jelly");
    HeapLog heap = new HeapLog(folder);
    String main = io.github.jellykafka.cli.Main.class.getName();
    input.warm();
    long start = System.nanoTime();
    try (ChildJvm command =
        new ChildJvm(
            "convert",
            folder,
            System.getProperty("java.class.path"),
            heap.jvmOptions(plant.moreJvmOptions),
            List.of(main, "convert", input.in(syntax).toString(), output.toString()))) {
      command.start();
      plant.await(() -> !command.isAlive());
      if (!Files.exists(output)) {
        throw new IllegalStateException("convert failed: " + command.log());
      }
    }
    Cost cost = new Cost(System.nanoTime() - start, heap.heapSinceLastCall());
    input.checkAndDelete("convert", output);
    return cost;
  }

  private static List<Path> published(Path folder) {
    try {
      return Corpus.filesIn(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
