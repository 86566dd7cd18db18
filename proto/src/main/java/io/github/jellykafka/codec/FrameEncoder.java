package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.columns.ColumnFrameEncoder;
import io.github.jellykafka.codec.internal.rows.RowEncoder;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Writes one Jelly stream, frame by frame. In columns every frame restates the options and stands
 * alone. Not thread-safe.
 */
public final class FrameEncoder {
  private static final byte[] NO_METADATA = {};

  private final BiFunction<PackedStatements, Map<String, String>, List<byte[]>> layout;

  public FrameEncoder(JellyOptions options) {
    if (options.columnar()) {
      ColumnFrameEncoder columns = new ColumnFrameEncoder(options);
      layout = (statements, prefixes) -> columns.standalone(statements, prefixes, NO_METADATA);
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
    return layout.apply(batch.packed(), batch.prefixes());
  }
}
