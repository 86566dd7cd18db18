package io.github.jellykafka.rdf;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/** The syntaxes that can be read and written. Every look-up ignores case. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
public enum RdfSyntax {
  JELLY("jelly", List.of("jelly"), "application/x-jelly-rdf"),
  NQUADS("nquads", List.of("nq", "nquads"), "application/n-quads", "text/n-quads", "text/x-nquads"),
  NTRIPLES("ntriples", List.of("nt", "ntriples"), "application/n-triples"),
  TRIG("trig", List.of("trig"), "application/trig", "text/trig", "application/x-trig"),
  TURTLE("turtle", List.of("ttl"), "text/turtle", "application/turtle", "application/x-turtle"),
  /** The part of Notation3 that is Turtle. */
  N3("n3", List.of("n3"), "text/n3", "text/rdf+n3", "application/n3"),
  RDFXML("rdfxml", List.of("rdf", "owl", "xml", "rdfs"), "application/rdf+xml"),
  JSONLD("jsonld", List.of("jsonld", "jsonld11"), "application/ld+json"),
  RDFJSON("rdfjson", List.of("rj"), "application/rdf+json"),
  TRIX("trix", List.of("trix"), "application/trix+xml", "application/trix"),
  THRIFT("thrift", List.of("rt", "trdf"), "application/rdf+thrift"),
  PROTOBUF("protobuf", List.of("rpb", "pbrdf"), "application/rdf+protobuf");

  private final String id;
  private final List<String> extensions;
  private final List<String> mediaTypes;

  RdfSyntax(String id, List<String> extensions, String... mediaTypes) {
    this.id = id;
    this.extensions = extensions;
    this.mediaTypes = List.of(mediaTypes);
  }

  /** By id or extension, punctuation aside: {@code N-Quads}, {@code nquads} and {@code nq}. */
  public static Optional<RdfSyntax> byName(String name) {
    String plain = lower(name).replaceAll("[-/_ ]", "");
    return find(syntax -> syntax.id.equals(plain) || syntax.extensions.contains(plain));
  }

  /** By the extension, looking past that of a compression: {@code data.NQ.gz}. */
  public static Optional<RdfSyntax> byFileName(String fileName) {
    String inner =
        Compression.byFileName(fileName) == Compression.NONE
            ? fileName
            : FilenameUtils.removeExtension(fileName);
    String extension = lower(inner.substring(inner.lastIndexOf('.') + 1));
    return inner.contains(".")
        ? find(syntax -> syntax.extensions.contains(extension))
        : Optional.empty();
  }

  /** By a Content-Type, whose parameters are ignored. */
  public static Optional<RdfSyntax> byMediaType(String contentType) {
    int end = contentType.indexOf(';');
    String type = lower(end < 0 ? contentType : contentType.substring(0, end)).strip();
    return find(syntax -> syntax.mediaTypes.contains(type));
  }

  /** The ids of all syntaxes, for messages and settings. */
  public static List<String> ids() {
    return Arrays.stream(values()).map(RdfSyntax::id).toList();
  }

  /** The name in settings. */
  public String id() {
    return id;
  }

  /** The usual extension, without a dot. */
  public String extension() {
    return extensions.get(0);
  }

  /** The usual media type. */
  public String mediaType() {
    return mediaTypes.get(0);
  }

  public boolean holdsNamedGraphs() {
    return switch (this) {
      case NTRIPLES, TURTLE, N3, RDFXML, RDFJSON -> false;
      default -> true;
    };
  }

  /** Whether a blank node that is written in it is read back with the same label. */
  public boolean keepsLabels() {
    return this != RDFXML && this != JSONLD;
  }

  public boolean isText() {
    return this != JELLY && this != THRIFT && this != PROTOBUF;
  }

  private static Optional<RdfSyntax> find(Predicate<RdfSyntax> test) {
    return Arrays.stream(values()).filter(test).findFirst();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
