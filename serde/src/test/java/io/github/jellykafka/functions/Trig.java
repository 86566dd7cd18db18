package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/** Test data as TriG, in order and with its blank node labels as written. */
public final class Trig {
  public static final String NS = "http://example.org/";
  public static final String PREFIXES =
      """
      PREFIX : <http://example.org/>
      PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
      PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
      PREFIX owl: <http://www.w3.org/2002/07/owl#>
      PREFIX sh: <http://www.w3.org/ns/shacl#>
      PREFIX sosa: <http://www.w3.org/ns/sosa/>
      PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
      """;

  private Trig() {}

  public static RdfBatch batch(String trig) {
    List<Quad> quads = new ArrayList<>();
    RDFParser.fromString(PREFIXES + trig, Lang.TRIG)
        .checking(false)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .parse(
            new StreamRDFBase() {
              @Override
              public void triple(Triple triple) {
                quad(Quad.create(Quad.defaultGraphIRI, triple));
              }

              @Override
              public void quad(Quad quad) {
                quads.add(quad);
              }
            });
    return RdfBatch.of(quads, Map.of("ex", NS));
  }
}
