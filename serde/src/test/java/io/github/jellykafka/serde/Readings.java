package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Seeded batches like a sensor's, in as many vocabularies as a test wants. */
final class Readings {
  private Readings() {}

  /** Always the same batch for the same arguments. */
  static RdfBatch of(int vocabulary, long serial, int statements) {
    Random random = new Random(serial * 0x9E3779B97F4A7C15L);
    String space = "https://plant" + vocabulary + ".example/ontology/";
    Node subject = NodeFactory.createURI(space + "observation/" + serial);
    Node graph =
        random.nextInt(8) == 0 ? NodeFactory.createURI(space + "site") : Quad.defaultGraphIRI;
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < statements; i++) {
      Node object =
          switch (random.nextInt(5)) {
            case 0 -> NodeFactory.createURI(space + "KindOfSensor" + random.nextInt(8));
            case 1 -> NodeFactory.createURI(space + "result/" + serial + "/" + i);
            case 2 -> NodeFactory.createBlankNode("b" + serial);
            case 3 -> NodeFactory.createLiteralDT("" + random.nextInt(99), XSDDatatype.XSDinteger);
            default -> NodeFactory.createLiteralLang("ok", random.nextBoolean() ? "en" : "pl");
          };
      Node predicate =
          NodeFactory.createURI(space + "hasProperty" + (char) ('A' + random.nextInt(12)));
      quads.add(Quad.create(graph, subject, predicate, object));
    }
    return RdfBatch.of(quads);
  }
}
