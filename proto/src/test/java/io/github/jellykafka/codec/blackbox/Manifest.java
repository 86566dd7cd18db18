package io.github.jellykafka.codec.blackbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.Property;
import org.apache.jena.rdf.model.RDFList;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.vocabulary.RDF;

/** A test manifest in the W3C's vocabulary, which the Jelly suite also uses. */
final class Manifest {
  private static final String VOCABULARY =
      "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";

  /** One test case. Its files are in the manifest's order. */
  record Case(String name, Set<String> types, List<Path> actions, List<Path> results) {}

  private Manifest() {}

  /**
   * The cases of a manifest.
   *
   * @param base the IRI of its folder, as the manifest states it if it does
   */
  static List<Case> read(Path file, String base) {
    Model model = RDFParser.source(file).base(base).toModel();
    Property action = model.createProperty(VOCABULARY, "action");
    Property result = model.createProperty(VOCABULARY, "result");
    Function<RDFNode, Path> local =
        node -> file.resolveSibling(node.asResource().getURI().substring(base.length()));
    List<Case> cases = new ArrayList<>();
    for (Resource test : model.listSubjectsWithProperty(action).toList()) {
      cases.add(
          new Case(
              test.getURI().replace(base, ""),
              test.listProperties(RDF.type).mapWith(s -> s.getResource().getLocalName()).toSet(),
              items(test.getPropertyResourceValue(action)).stream().map(local).toList(),
              items(test.getPropertyResourceValue(result)).stream().map(local).toList()));
    }
    cases.sort(Comparator.comparing(Case::name));
    return cases;
  }

  private static List<RDFNode> items(Resource value) {
    if (value == null) {
      return List.of();
    }
    return value.canAs(RDFList.class) ? value.as(RDFList.class).asJavaList() : List.of(value);
  }
}
