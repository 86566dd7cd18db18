package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/**
 * Keeps the blank nodes of a stream's messages apart, by putting the message's number in each
 * label. The frames of a grouped stream of rows are messages too.
 */
final class Messages {
  /** What a rebuilt term counts against the limit on expansion, besides its label. */
  private static final int TERM_BYTES = 8;

  private final WireInput in;
  private final TermFactory factory;
  private long number;

  Messages(WireInput in, TermFactory factory) {
    this.in = in;
    this.factory = factory;
  }

  void startStream() {
    number = 0;
  }

  void close() {
    number++;
  }

  /** Relabels a frame's statements in place. Those after the lengths stay in the open message. */
  void separate(Quad[] quads, IntList lengths) {
    int from = 0;
    for (int i = 0; i < lengths.size(); i++) {
      int length = lengths.get(i);
      if (length < 0 || length > quads.length - from) {
        throw in.damaged("The message lengths add up to more than the frame's statements");
      }
      relabel(quads, from, from + length);
      from += length;
      close();
    }
    relabel(quads, from, quads.length);
  }

  /** Relabels a frame that is one message, in place. */
  void whole(Quad[] quads) {
    relabel(quads, 0, quads.length);
    close();
  }

  private void relabel(Quad[] quads, int from, int to) {
    String prefix = factory.labelPrefix();
    if (prefix == null) {
      return; // A scope is made for the first blank node, so there is none.
    }
    BlankNodes.mapTerms(quads, from, to, node -> rename(node, prefix));
  }

  private Node rename(Node node, String prefix) {
    factory.iris.spend(TERM_BYTES);
    if (!node.isBlank()) {
      return node;
    }
    String label = node.getBlankNodeLabel();
    factory.iris.spend(label.length());
    return NodeFactory.createBlankNode(prefix + number + "m" + label.substring(prefix.length()));
  }
}
