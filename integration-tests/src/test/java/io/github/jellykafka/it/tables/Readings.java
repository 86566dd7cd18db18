package io.github.jellykafka.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Sensor records that follow from their id, which travels in a header, so that any reader can check
 * any record. Vocabularies have the same shape and other IRIs: the wrong tables would decode
 * without an error, and only the comparison would tell.
 */
final class Readings {
  private static final String HEADER = "reading";
  private static final long PER_VOCABULARY = 1_000_000_000L;

  private Readings() {}

  static long id(int vocabulary, long number) {
    return vocabulary * PER_VOCABULARY + number;
  }

  static RdfBatch batch(long id) {
    JenaSystem.init();
    String namespace = "http://example.org/vocabulary" + id / PER_VOCABULARY + "/";
    Function<String, Node> iri = name -> NodeFactory.createURI(namespace + name);
    Random random = new Random(id);
    Node subject = iri.apply("observation/" + id);
    Node result = NodeFactory.createBlankNode("result" + id);
    List<Node> objects =
        List.of(
            iri.apply("Observation"),
            iri.apply("sensor/thermometer-" + random.nextInt(12)),
            iri.apply("room/laboratory-" + random.nextInt(5)),
            iri.apply("once/" + Long.toHexString(random.nextLong())),
            result,
            NodeFactory.createLiteralDT(random.nextInt(40) + ".50", XSDDatatype.XSDdecimal),
            NodeFactory.createLiteralDirLang("قراءة " + id, "ar", "rtl"),
            NodeFactory.createLiteralString("line\r\n\"" + random.nextInt(100)),
            NodeFactory.createTripleTerm(result, iri.apply("unit"), iri.apply("Celsius")),
            iri.apply("Calibrated"));
    List<Quad> quads = new ArrayList<>();
    for (Node object : objects) {
      Node graph = quads.size() < 8 ? Quad.defaultGraphIRI : iri.apply("provenance");
      quads.add(
          Quad.create(graph, subject, iri.apply("hasProperty" + quads.size() + "Of"), object));
    }
    return RdfBatch.of(quads);
  }

  /** Notes the id in the record's headers. */
  static <V> ProducerRecord<byte[], V> labelled(ProducerRecord<byte[], V> record, long id) {
    record.headers().add(HEADER, Long.toString(id).getBytes(UTF_8));
    return record;
  }

  static long idOf(ConsumerRecord<?, ?> record) {
    return Long.parseLong(new String(record.headers().lastHeader(HEADER).value(), UTF_8));
  }

  /** Compares every statement with what was written, and returns the record's id. */
  static long check(ConsumerRecord<?, RdfBatch> record) {
    long id = idOf(record);
    assertEquals(batch(id).quads(), record.value().quads(), "offset " + record.offset());
    return id;
  }
}
