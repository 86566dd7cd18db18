package io.github.jellykafka.connect;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.PluginLoader;
import io.github.jellykafka.serde.TablesUnavailableError;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Gets the statements out of any value that can hold them: a view, structs, text or Jelly. */
public final class ValueReader {
  private final @Nullable RdfSyntax configured;
  private final Map<RdfSyntax, RdfInput> parsers = new EnumMap<>(RdfSyntax.class);
  private final JellyDeserializer jelly;
  private final boolean keys;

  /** Reads values as these settings say, and Jelly that needs no shared tables. */
  public ValueReader(InputConfig config) {
    this(config, new JellyDeserializer(), false);
  }

  ValueReader(InputConfig config, JellyDeserializer jelly, boolean keys) {
    this.configured = config.syntax();
    this.jelly = jelly;
    this.keys = keys;
    for (RdfSyntax syntax : RdfSyntax.values()) {
      parsers.put(syntax, config.parser(syntax));
    }
  }

  /** As {@link RdfValues#toBatch}. */
  public @Nullable RdfBatch read(ConnectRecord<?> record) {
    Object value = record.value();
    if (value == null) {
      return null;
    }
    RdfBatch batch =
        value instanceof StatementView view
            ? view.batch()
            : read(record.topic(), record.valueSchema(), value, ContentType.of(record));
    return record instanceof SinkRecord sink
        ? batch.anchoredAt(
            sink.originalTopic(), sink.originalKafkaPartition(), sink.originalKafkaOffset())
        : batch;
  }

  RdfBatch read(String topic, @Nullable Schema schema, Object value, @Nullable String mediaType) {
    if (value instanceof StatementView view) {
      return view.batch();
    }
    if (value instanceof List<?> statements) {
      return StatementStructs.toBatch(statements);
    }
    byte[] bytes = Payloads.bytes(value);
    if (bytes == null && !(value instanceof String)) {
      throw new DataException(
          "Topic %s: a value of the type %s is not RDF. The transform JsonToRdf maps it to RDF."
              .formatted(topic, value.getClass().getSimpleName()));
    }
    Function<RdfInput, RdfBatch> parse =
        parser -> bytes == null ? parser.read((String) value) : parser.read(bytes);
    RdfSyntax handedOver = TextValues.syntaxOf(schema);
    if (handedOver != null) {
      RdfBatch batch = parse(topic, handedOver, parser -> parse.apply(parser.keepingLabels()));
      if (!handedOver.keepsLabels() && hasBlankNode(batch)) {
        throw new DataException(
            "Topic %s: the converter has written the record as %s, which renames blank nodes, so those of different records would merge or split. Remove value.converter.output.format"
                .formatted(topic, handedOver.id()));
      }
      return batch;
    }
    RdfSyntax syntax = declared(mediaType);
    boolean patch = ContentType.isPatch(mediaType);
    if (bytes != null && isJelly(bytes, syntax, patch)) {
      return decode(topic, bytes);
    }
    if (patch) {
      throw new DataException(
          "Topic " + topic + ": the record is an RDF Patch, which only the SPARQL sink takes");
    }
    String scope = keys ? scopeOfKey(value, bytes) : BlankNodes.freshScope();
    return parse(
        topic,
        syntax == null || syntax == RdfSyntax.JELLY ? RdfSyntax.TRIG : syntax,
        parser -> parse.apply(parser.withScope(scope)).withLocalScope(scope));
  }

  /** The text of a value that its media type rightly calls an RDF Patch, or else null. */
  static @Nullable String patchOf(
      @Nullable Schema schema, @Nullable Object value, @Nullable String mediaType) {
    if (!ContentType.isPatch(mediaType) || TextValues.syntaxOf(schema) != null) {
      return null;
    }
    byte[] bytes = Payloads.bytes(value);
    return bytes != null && JellyBytes.isJellyNotText(bytes) ? null : Payloads.text(value);
  }

  private @Nullable RdfSyntax declared(@Nullable String mediaType) {
    return mediaType == null ? configured : RdfSyntax.byMediaType(mediaType).orElse(configured);
  }

  /**
   * Streams copies an input's headers to its outputs, and a topic can change from text to Jelly, so
   * the bytes overrule both header and setting.
   */
  private static boolean isJelly(byte[] bytes, @Nullable RdfSyntax declared, boolean patch) {
    if (patch || (declared != null && declared.isText())) {
      return JellyBytes.isJellyNotText(bytes);
    }
    return declared == null || declared == RdfSyntax.JELLY || JellyBytes.isMarked(bytes);
  }

  private RdfBatch decode(String topic, byte[] bytes) {
    if (JellyBytes.isText(bytes)) {
      throw new DataException(
          "Topic %s: the value is text, not Jelly. Name its syntax in a Content-Type header, or in %s."
              .formatted(topic, InputConfig.FORMAT));
    }
    try {
      return jelly.deserializeKeeping(topic, bytes);
    } catch (TablesUnavailableException e) {
      throw new TablesUnavailableError(e);
    } catch (SerializationException e) {
      throw new DataException(e.getMessage(), e);
    }
  }

  private RdfBatch parse(String topic, RdfSyntax syntax, Function<RdfInput, RdfBatch> parse) {
    try {
      return PluginLoader.call(() -> parse.apply(Objects.requireNonNull(parsers.get(syntax))));
    } catch (RdfException e) {
      throw new DataException(
          "Topic %s: the value is not valid %s: %s".formatted(topic, syntax.id(), e.getMessage()),
          e);
    }
  }

  /** For syntaxes that hold no triple terms. */
  private static boolean hasBlankNode(RdfBatch batch) {
    for (RdfCursor at = batch.cursor(); at.next(); ) {
      if (Stream.of(at.subject(), at.object(), at.graph())
          .anyMatch(term -> term.kind() == RdfTerm.Kind.BLANK_NODE)) {
        return true;
      }
    }
    return false;
  }

  /** Equal keys must give equal bytes, so their blank nodes cannot be fresh. */
  private static String scopeOfKey(Object value, byte @Nullable [] bytes) {
    return bytes == null ? BlankNodes.scopeOf((String) value) : BlankNodes.scopeOfContent(bytes);
  }
}
