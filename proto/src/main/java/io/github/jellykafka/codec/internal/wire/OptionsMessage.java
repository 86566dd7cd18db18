package io.github.jellykafka.codec.internal.wire;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import java.util.Arrays;
import java.util.List;

/** Reads and writes {@code RdfStreamOptions}. */
public final class OptionsMessage {
  private static final List<PhysicalType> PHYSICAL_TYPES =
      List.of(PhysicalType.TRIPLES, PhysicalType.QUADS, PhysicalType.GRAPHS);

  private final int[] numbers = new int[(Tags.OPTIONS_VERSION >> 3) + 1];
  private String streamName = "";

  /** A frame's {@code rows} field that holds these options, with fields in the order of number. */
  public static byte[] row(JellyOptions options) {
    WireOutput out = new WireOutput();
    int row = out.open(Tags.FRAME_ROW);
    int message = out.open(Tags.ROW_OPTIONS);
    if (!options.streamName().isEmpty()) {
      out.string(Tags.OPTIONS_STREAM_NAME, options.streamName());
    }
    out.number(Tags.OPTIONS_PHYSICAL_TYPE, PHYSICAL_TYPES.indexOf(options.physicalType()) + 1);
    out.number(Tags.OPTIONS_GENERALIZED, options.generalized() ? 1 : 0);
    out.number(Tags.OPTIONS_RDF_STAR, options.rdfStar() ? 1 : 0);
    out.number(Tags.OPTIONS_RDF_VERSION, options.rdfVersion());
    out.number(Tags.OPTIONS_NAMES, options.names());
    out.number(Tags.OPTIONS_PREFIXES, options.prefixes());
    out.number(Tags.OPTIONS_DATATYPES, options.datatypes());
    out.number(Tags.OPTIONS_LOGICAL_TYPE, options.logicalType());
    out.number(Tags.OPTIONS_VERSION, options.version());
    out.close(message);
    out.close(row);
    return out.toArray();
  }

  /** Reads a whole message. */
  public static JellyOptions parse(byte[] message) {
    WireInput in = new WireInput();
    in.reset(message, 0, message.length);
    OptionsMessage options = new OptionsMessage();
    options.merge(in);
    return options.take(in);
  }

  public void clear() {
    Arrays.fill(numbers, 0);
    streamName = "";
  }

  public void merge(WireInput in) {
    while (in.more()) {
      int tag = in.tag();
      if (tag == Tags.OPTIONS_STREAM_NAME) {
        streamName = in.string();
      } else if ((tag & 7) == Tags.VARINT && tag >>> 3 < numbers.length) {
        numbers[tag >>> 3] = in.varint();
      } else {
        in.skip(tag);
      }
    }
  }

  /** The options merged so far; {@code in} gives the place for an error. */
  public JellyOptions take(WireInput in) {
    try {
      JellyOptions.checkVersion(get(Tags.OPTIONS_VERSION));
      int physicalType = get(Tags.OPTIONS_PHYSICAL_TYPE);
      if (physicalType < 1 || physicalType > PHYSICAL_TYPES.size()) {
        throw new JellyException("The options have the unknown physical type " + physicalType);
      }
      int streamType = get(Tags.OPTIONS_STREAM_TYPE);
      if (streamType != 0 && streamType != 1) {
        throw new JellyException("The options have the unknown stream type " + streamType);
      }
      return new JellyOptions(
          get(Tags.OPTIONS_VERSION),
          PHYSICAL_TYPES.get(physicalType - 1),
          get(Tags.OPTIONS_NAMES),
          get(Tags.OPTIONS_PREFIXES),
          get(Tags.OPTIONS_DATATYPES),
          get(Tags.OPTIONS_GENERALIZED) != 0,
          get(Tags.OPTIONS_RDF_STAR) != 0,
          get(Tags.OPTIONS_LOGICAL_TYPE),
          streamType == 1,
          get(Tags.OPTIONS_RDF_VERSION),
          streamName);
    } catch (JellyException e) {
      throw in.damaged(String.valueOf(e.getMessage()));
    }
  }

  private int get(int tag) {
    return numbers[tag >> 3];
  }
}
