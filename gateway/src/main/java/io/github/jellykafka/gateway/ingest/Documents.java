package io.github.jellykafka.gateway.ingest;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.memory.ParsingCost;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the documents that clients send. Each has blank nodes of its own. Thread-safe. */
public final class Documents {
  private static final Logger LOG = LoggerFactory.getLogger(Documents.class);

  private final IngestSettings settings;
  private final Map<String, Path> contexts;
  private final Map<RdfSyntax, RdfInput> parsers = new EnumMap<>(RdfSyntax.class);
  private final int maxBytes;

  public Documents(IngestSettings settings) {
    this.settings = settings;
    this.maxBytes = settings.bodyBytes();
    this.contexts = settings.contexts();
    for (RdfSyntax syntax : RdfSyntax.values()) {
      parsers.put(syntax, RdfInput.of(syntax).withBase(settings.base()).withContexts(contexts));
    }
  }

  public int maxBytes() {
    return maxBytes;
  }

  /**
   * By the first that names one: the client's format, its media type, the settings, the fallback.
   */
  public RdfSyntax syntax(
      @Nullable String format, @Nullable String mediaType, @Nullable RdfSyntax fallback) {
    Optional<RdfSyntax> syntax =
        format != null
            ? RdfSyntax.byName(format)
            : Optional.ofNullable(mediaType)
                .flatMap(RdfSyntax::byMediaType)
                .or(settings::syntax)
                .or(() -> Optional.ofNullable(fallback));
    return syntax.orElseThrow(
        () ->
            new Refusal(
                Reason.UNSUPPORTED_TYPE,
                "Name the syntax with a Content-Type such as text/turtle, or with the parameter format, one of "
                    + RdfSyntax.ids()));
  }

  /** Throws a {@link Refusal} if a document of this size is too large. */
  public void checkSize(long bytes) {
    if (bytes > maxBytes) {
      throw new Refusal(
          Reason.TOO_LARGE,
          "The document is larger than %s, which is %d"
              .formatted(IngestSettings.BODY_BYTES, maxBytes));
    }
  }

  /** By its name in HTTP and gRPC. */
  public static Compression compression(String coding) {
    return switch (coding.strip().toLowerCase(Locale.ROOT)) {
      case "identity" -> Compression.NONE;
      case "gzip", "x-gzip" -> Compression.GZIP;
      case "zstd" -> Compression.ZSTD;
      default ->
          throw new Refusal(
              Reason.UNSUPPORTED_TYPE, "The Content-Encoding must be gzip, zstd or identity");
    };
  }

  /** The decompressed bytes, within the limit. */
  public byte[] plain(byte[] document, Compression compression) throws IOException {
    try (InputStream in = compression.decompress(new ByteArrayInputStream(document))) {
      byte[] plain = in.readNBytes(maxBytes + 1);
      checkSize(plain.length);
      return plain;
    }
  }

  public Statements statements(byte[] document, Compression compression, RdfSyntax syntax) {
    return (sink, memory) -> {
      byte[] plain = plain(document, compression);
      memory.await(ParsingCost.needed(syntax, plain, maxBytes), ParsingCost.likely(plain));
      try {
        requireNonNull(parsers.get(syntax)).parse(new ByteArrayInputStream(plain), sink);
      } catch (StatementTooLargeException e) {
        throw e;
      } catch (RdfException e) {
        refuseIfServersFault(e);
        throw new RdfException("Not valid " + syntax.id() + ": " + e.getMessage(), e);
      }
    };
  }

  /** The document may be good then, and the message has a path that is not for clients. */
  private void refuseIfServersFault(RdfException failure) {
    String message = String.valueOf(failure.getMessage());
    for (Map.Entry<String, Path> copy : contexts.entrySet()) {
      if (message.contains(copy.getKey()) && !isReadable(copy.getValue())) {
        LOG.error("The JSON-LD context in {} cannot be read", copy.getValue(), failure);
        throw new Refusal(
            Reason.UNAVAILABLE,
            "The server cannot read its copy of the JSON-LD context <%s>; send it again later"
                .formatted(copy.getKey()));
      }
    }
  }

  private static boolean isReadable(Path file) {
    return Files.isRegularFile(file) && Files.isReadable(file);
  }
}
