package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;

/**
 * A decoded column.
 *
 * @param values its run values; for graphs, also the default graph
 * @param cells for each row, the index of its value; valid until the column is next read
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the two from one method to another.
record Column(Node[] values, int[] cells) {
  Node at(int row) {
    return values[cells[row]];
  }
}
