package io.github.jellykafka.codec.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RecordEncoder;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/**
 * Keys and joins compare standalone bytes across releases. The digest is of what release 0.1 writes
 * for these batches, so neither may change.
 */
class StableBytesTest {
  private final Random random = new Random(5);

  @Test
  void standaloneRecordsAreThoseOfTheFirstRelease() throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    JellyOptions largest = JellyOptions.columns();
    for (JellyOptions options :
        List.of(largest, largest.withTables(128, 4, 32), largest.withTables(4096, 0, 32))) {
      RecordEncoder encoder = new RecordEncoder(options);
      for (int i = 0; i < 1_000; i++) {
        digest.update(encoder.encode(batch(random.nextInt(i % 10 == 0 ? 400 : 25))));
      }
    }
    assertThat(HexFormat.of().formatHex(digest.digest()))
        .isEqualTo("813e0d8b299e20ef841f64646ce067baa4adfa024e2d4da7cb26ed8e9b29020c");
  }

  private RdfBatch batch(int size) {
    double change = random.nextDouble();
    boolean named = random.nextBoolean();
    Node graph = Quad.defaultGraphIRI;
    Node subject = resource();
    Node predicate = iri();
    Node object = object(0);
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      if (named && random.nextDouble() < change) {
        graph = random.nextBoolean() ? Quad.defaultGraphIRI : resource();
      }
      subject = random.nextDouble() < change ? resource() : subject;
      predicate = random.nextDouble() < change ? iri() : predicate;
      object = random.nextDouble() < change ? object(0) : object;
      quads.add(Quad.create(graph, subject, predicate, object));
    }
    return RdfBatch.of(quads);
  }

  private Node iri() {
    int kind = random.nextInt(20);
    return NodeFactory.createURI(
        switch (kind) {
          case 0 -> "whole" + random.nextInt(9);
          case 1 -> "http://long/" + "x".repeat(300) + random.nextInt(4);
          case 2 -> "urn:é:" + random.nextInt(500);
          case 3 -> "http://dated/2024-01-0" + random.nextInt(9) + "T10";
          default -> "http://p" + random.nextInt(kind) + "/n" + random.nextInt(3 * kind * kind);
        });
  }

  private Node resource() {
    return random.nextInt(6) == 0 ? NodeFactory.createBlankNode("b" + random.nextInt(5)) : iri();
  }

  private Node object(int depth) {
    return switch (random.nextInt(depth < 3 ? 8 : 7)) {
      case 0, 1 -> resource();
      case 2 -> NodeFactory.createLiteralString("s".repeat(70 * random.nextInt(3)));
      case 3 -> NodeFactory.createLiteralLang("t", random.nextBoolean() ? "en" : "de");
      case 4 -> NodeFactory.createLiteralDirLang("t", "ar", TextDirection.RTL);
      case 5, 6 -> NodeFactory.createLiteralDT("v", new BaseDatatype("urn:t" + random.nextInt(25)));
      default -> NodeFactory.createTripleTerm(resource(), iri(), object(depth + 1));
    };
  }
}
