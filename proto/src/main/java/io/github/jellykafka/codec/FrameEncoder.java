package io.github.jellykafka.codec;

import java.util.List;
import java.util.function.Function;
import org.apache.jena.sparql.core.Quad;

/**
 * Writes one Jelly stream, frame by frame. In columns every frame restates the options and stands
 * alone. Not thread-safe.
 */
public final class FrameEncoder {
  private static final byte[] NO_METADATA = {};

  private final JellyOptions options;
  private final Function<RdfBatch, List<byte[]>> layout;

  public FrameEncoder(JellyOptions options) {
    this.options = options;
    if (options.columnar()) {
      ColumnFrameEncoder columns = new ColumnFrameEncoder(options);
      layout = batch -> columns.standalone(batch, NO_METADATA);
    } else {
      layout = new RowEncoder(options)::encode;
    }
  }

  /**
   * The stream's next bare frames: at least one.
   *
   * @throws JellyException if the stream cannot hold the batch; it can go on with another
   */
  public List<byte[]> encode(RdfBatch batch) {
    requireGraphsFit(options, batch);
    return layout.apply(batch);
  }

  static void requireGraphsFit(JellyOptions options, RdfBatch batch) {
    if (batch.hasNamedGraphs() && options.physicalType() == PhysicalType.TRIPLES) {
      Quad[] quads = batch.array();
      int index = 0;
      while (RdfBatch.isDefaultMarker(quads[index].getGraph())) {
        index++;
      }
      throw new JellyException(
          "Statement %d is in a named graph, which a stream of triples cannot hold"
              .formatted(index + 1));
    }
  }
}
