package io.github.jellykafka.rdf;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Statements full of the characters that break syntaxes. */
final class RandomRdf {
  private static final String[] PIECES = {
    "a", "Z", "7", "_", "-", ".", "X-", "/", "#", ":", "?", " ", "\"", "'", "\\", "\\u0041", "\n",
    "\r", "\t", "\0", "<", ">", "{", "^", "@", "é", "漢", "😀", "\uFFFD", "\uFEFF", "_002e"
  };

  private final Random random;

  RandomRdf(long seed) {
    random = new Random(seed);
  }

  List<Quad> quads(int count, boolean namedGraphs) {
    return Stream.generate(
            () ->
                Quad.create(
                    namedGraphs && random.nextBoolean() ? resource() : Quad.defaultGraphIRI,
                    resource(),
                    iri(),
                    object()))
        .limit(count)
        .toList();
  }

  private Node object() {
    return switch (random.nextInt(7)) {
      case 0 -> NodeFactory.createLiteralString(text(20));
      case 1 -> NodeFactory.createLiteralLang(text(4), "en-GB");
      case 2 -> NodeFactory.createLiteralDirLang(text(4), "ar", "rtl");
      case 3 -> NodeFactory.createLiteralDT(text(4), NodeFactory.getType(iri().getURI()));
      case 4 -> NodeFactory.createTripleTerm(resource(), iri(), object());
      default -> resource();
    };
  }

  private Node resource() {
    return random.nextInt(3) == 0 ? NodeFactory.createBlankNode(text(3)) : iri();
  }

  private Node iri() {
    return NodeFactory.createURI("http://example.org/" + text(2));
  }

  private String text(int maxPieces) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(maxPieces + 1); i > 0; i--) {
      text.append(PIECES[random.nextInt(random.nextBoolean() ? 3 : PIECES.length)]);
    }
    return text.toString();
  }
}
