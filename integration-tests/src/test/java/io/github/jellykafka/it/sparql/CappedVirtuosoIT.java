package io.github.jellykafka.it.sparql;

import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** Virtuoso with ResultSetMaxRows=100, where a CONSTRUCT is cut with no sign of it. */
class CappedVirtuosoIT extends VirtuosoContract {
  @Override
  RealStore start() throws IOException {
    return RealStore.virtuoso(100);
  }

  @Override
  String extras() {
    return ":long { :s :p '" + "long ".repeat(5_000) + "' }";
  }

  @Test
  @OnBothWorkers
  void aConstructAndADescribeComeWhole() {
    String data =
        IntStream.range(0, 240)
                .mapToObj(i -> ":hub :has [ :number " + i + " ] . ")
                .collect(Collectors.joining())
            + ":fan :likes :hub .";
    send(store.sink(false), "urn:ex:blank", data, "sparql.mode=replace", "sparql.blank.nodes=keep");
    List<Quad> all = Flows.trig(data);

    Rdf.assertIsomorphic(
        all, read("sparql.graph=urn:ex:blank", "sparql.query=CONSTRUCT WHERE { ?s ?p ?o }"));
    Rdf.assertIsomorphic(
        all.stream().filter(quad -> !quad.getObject().isLiteral()).toList(),
        read(
                "sparql.graph=urn:ex:blank",
                "sparql.query=DESCRIBE <urn:ex:fan> ?s WHERE { [] <urn:ex:likes> ?s }")
            .stream()
            .distinct()
            .toList());
  }
}
