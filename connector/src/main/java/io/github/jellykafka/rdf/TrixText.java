package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.LinkedHashMap;
import org.apache.jena.graph.Node;
import org.apache.jena.rdf.model.impl.Util;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;

/** Spells TriX. Jena's writer adds its indentation to a literal that ends with a line break. */
final class TrixText {
  private TrixText() {}

  static byte[] of(Collection<Quad> quads) {
    StringBuilder xml =
        new StringBuilder("<trix xmlns=\"http://www.w3.org/2004/03/trix/trix-1/\">\n");
    quads.stream()
        .collect(groupingBy(Quad::getGraph, LinkedHashMap::new, toList()))
        .forEach(
            (graph, members) -> {
              xml.append("<graph>")
                  .append(Quad.isDefaultGraph(graph) ? "" : term(graph))
                  .append('\n');
              for (Quad quad : members) {
                xml.append("  <triple>").append(term(quad.getSubject()));
                xml.append(term(quad.getPredicate())).append(term(quad.getObject()));
                xml.append("</triple>\n");
              }
              xml.append("</graph>\n");
            });
    return xml.append("</trix>\n").toString().getBytes(UTF_8);
  }

  private static String term(Node node) {
    if (node.isURI()) {
      return element("uri", "", escape(node.getURI()));
    }
    if (node.isBlank()) {
      return element("id", "", BlankLabels.spell(node.getBlankNodeLabel()));
    }
    String text = node.getLiteralLexicalForm();
    if (!node.getLiteralLanguage().isEmpty()) {
      return element(
          "plainLiteral", " xml:lang=\"" + node.getLiteralLanguage() + '"', escape(text));
    }
    String datatype = node.getLiteralDatatypeURI();
    // An XML literal stands in TriX as markup.
    return element(
        "typedLiteral",
        " datatype=\"" + escape(datatype) + '"',
        datatype.equals(RDF.dtXMLLiteral.getURI()) ? text : escape(text));
  }

  private static String element(String name, String attributes, String content) {
    return '<' + name + attributes + '>' + content + "</" + name + '>';
  }

  private static String escape(String text) {
    return Util.substituteStandardEntities(text);
  }
}
