package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.PropertiesFiles;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class FusekiIT extends DefaultGraphContract {
  @Override
  RealStore start() {
    return RealStore.fuseki();
  }

  @Override
  String extras() {
    return ":s :p 007, 'x'^^xsd:integer, 'a'@ar--rtl, <<( _:shared :p <<( :a :b 1 )>> )>> .";
  }

  @Override
  List<Quad> normalised(List<Quad> quads) {
    return quads;
  }

  @Override
  List<String> changedValues() {
    return List.of();
  }

  @Test
  @OnBothWorkers
  void aFileReplacesGraphsThatSpanRecordsAndTurnUpTwice() throws IOException {
    load(true, ":a { :s :p 'old' } :b { :s :p 'old' }");
    Path file =
        Files.writeString(
            folder.resolve("new.trig"),
            Flows.PREFIXES + ":a { :s :p 1, 2, 3, 4, 5 } :b { :s :p 6 } :a { :s :p 7 }");

    String topic = Flows.publish(file, 2, "record.per=graph", "record.max.statements=2");
    Flows.drain(
        Flows.sparqlSink(
            store.sink(true), topic, "sparql.mode=replace", "sparql.batch.bytes=1", "tasks.max=2"));

    Rdf.assertIsomorphic(
        Rdf.read(file),
        read(
            "sparql.query=CONSTRUCT { GRAPH ?g { ?s ?p ?o } } { VALUES ?g { <urn:ex:a> <urn:ex:b> } GRAPH ?g { ?s ?p ?o } }"));
  }

  @Test
  @OnBothWorkers
  void aPatchPassesThroughTheConverter() {
    String topic = Topics.shared().create("sparql-patch", 1);
    String patch =
        "TX .\nD <urn:ex:s> <urn:ex:p> 1 <urn:ex:patched> .\nA <urn:ex:s> <urn:ex:p> 3 <urn:ex:patched> .\nTC .";
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, patch.getBytes(UTF_8));
    record.headers().add("Content-Type", "application/rdf-patch".getBytes(UTF_8));
    Topics.shared().send(List.of(Flows.record(topic, null, ":patched { :s :p 1, 2 }"), record));

    Flows.drain(Flows.sparqlSink(store.sink(false), topic));

    Rdf.assertIsomorphic(Flows.trig(":s :p 2, 3 ."), read("sparql.graph=urn:ex:patched"));
  }

  @Test
  @OnBothWorkers
  void theWorkerValidatesTheSettingsAndTheExamples() throws IOException {
    var client = Cluster.worker().client();
    assertThat(client.validate(Flows.sparqlSink(store.sink(true), "t", "sparql.mode=delete")))
        .containsOnlyKeys("sparql.update.url");
    assertThat(client.validate(Flows.sparqlSource(store, "t", "sparql.query=ASK {}")))
        .containsOnlyKeys("sparql.query");
    for (String example : List.of("sparql-sink", "sparql-source")) {
      Properties settings = new Properties();
      settings.load(
          new StringReader(
              Files.readString(Project.root().resolve("config/" + example + ".properties"))));
      assertThat(client.validate(PropertiesFiles.toMap(settings))).isEmpty();
    }
  }
}
