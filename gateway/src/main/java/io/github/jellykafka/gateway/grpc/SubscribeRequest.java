package io.github.jellykafka.gateway.grpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.List;

/**
 * An {@code RdfStreamSubscribe} message.
 *
 * @param options those of the reply: within what was asked for, and within our limits
 */
record SubscribeRequest(String topic, JellyOptions options) {
  private static final int TOPIC = 1;
  private static final int OPTIONS = 2;

  private static final int PHYSICAL_TYPE = 2;
  private static final int GENERALIZED = 3;
  private static final int RDF_STAR = 4;
  private static final int RDF_VERSION = 6;
  private static final int NAMES = 9;
  private static final int PREFIXES = 10;
  private static final int DATATYPES = 11;
  private static final int LOGICAL_TYPE = 14;
  private static final int VERSION = 15;

  private static final List<PhysicalType> PHYSICAL_TYPES =
      List.of(PhysicalType.TRIPLES, PhysicalType.QUADS, PhysicalType.GRAPHS);

  static SubscribeRequest parse(byte[] message) {
    try {
      UnknownFieldSet fields = UnknownFieldSet.parseFrom(message);
      List<ByteString> topics = fields.getField(TOPIC).getLengthDelimitedList();
      List<ByteString> asked = fields.getField(OPTIONS).getLengthDelimitedList();
      return new SubscribeRequest(
          topics.isEmpty() ? "" : topics.get(topics.size() - 1).toStringUtf8(),
          asked.isEmpty()
              ? JellyOptions.columns()
              : negotiate(UnknownFieldSet.parseFrom(ByteString.copyFrom(asked))));
    } catch (InvalidProtocolBufferException | JellyException e) {
      throw new Refusal(Reason.BAD_REQUEST, "The subscription cannot be served: " + e.getMessage());
    }
  }

  /** A request states upper bounds, which {@link JellyOptions#parse} would take literally. */
  private static JellyOptions negotiate(UnknownFieldSet asked) {
    // Jelly-JVM's presets state no version. Every reader knows the first one, which is in rows.
    int version = Math.min(Math.max(1, number(asked, VERSION)), JellyOptions.columns().version());
    boolean columns = version == JellyOptions.columns().version();
    JellyOptions largest = columns ? JellyOptions.columns() : JellyOptions.rows();
    int physical = number(asked, PHYSICAL_TYPE);
    if (physical < 1 || physical > PHYSICAL_TYPES.size()) {
      throw new JellyException("The options need a physical type");
    }
    PhysicalType type = PHYSICAL_TYPES.get(physical - 1);
    // A strict reader wants it stated, even if it has asked for none.
    int logical = columns ? 0 : JellyOptions.rows().withPhysicalType(type).logicalType();
    if (!columns && number(asked, LOGICAL_TYPE) != 0 && number(asked, LOGICAL_TYPE) != logical) {
      throw new JellyException(
          "Blank nodes span the whole stream, so the logical type must be the flat one of the physical type");
    }
    return new JellyOptions(
        version,
        type,
        Math.min(number(asked, NAMES), largest.names()),
        Math.min(number(asked, PREFIXES), largest.prefixes()),
        Math.min(number(asked, DATATYPES), largest.datatypes()),
        !columns && number(asked, GENERALIZED) != 0,
        !columns && number(asked, RDF_STAR) != 0,
        logical,
        false,
        columns ? number(asked, RDF_VERSION) : 0,
        "");
  }

  private static int number(UnknownFieldSet message, int field) {
    List<Long> values = message.getField(field).getVarintList();
    long value = values.isEmpty() ? 0 : values.get(values.size() - 1);
    return value < 0 || value > Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) value;
  }
}
