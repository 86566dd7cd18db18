package io.github.jellykafka.gateway.web;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Format;
import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.format.Framing;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.rdf.RdfSyntax;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses a reply's format and compression from what the client asks for. */
final class Negotiation {
  static final String VARY = "Accept, Accept-Encoding, Origin";

  private static final String ROWS = "jelly-1.1";
  private static final Pattern QUALITY = Pattern.compile(";\\s*q\\s*=\\s*([01](?:\\.\\d*)?)");

  private final Formats formats;

  Negotiation(Formats formats) {
    this.formats = formats;
  }

  /** By the parameter {@code format}, or else by the Accept header. */
  Format format(HttpServerRequest request) {
    String name = request.getParam("format");
    if (ROWS.equals(name)) {
      return formats.jelly(JellyOptions.rows());
    }
    Optional<RdfSyntax> syntax =
        name == null
            ? accepted(preferences(request, "Accept"))
            : RdfSyntax.byName(name).filter(Formats.SYNTAXES::contains);
    return formats.of(syntax.orElseThrow(Negotiation::notAcceptable));
  }

  Encoding encoding(HttpServerRequest request, Framing framing) {
    Map<String, Double> codings = preferences(request, "Accept-Encoding");
    return new Encoding(
        format(request), framing, codings.getOrDefault("gzip", codings.getOrDefault("*", 0.0)) > 0);
  }

  /** Sets the headers that describe a body. */
  static void describe(HttpServerResponse response, Encoding encoding) {
    RdfSyntax syntax = encoding.format().syntax();
    response.putHeader(
        "Content-Type",
        encoding.framing() == Framing.EVENTS ? Replies.EVENT_STREAM : syntax.mediaType());
    response.putHeader("Vary", VARY);
    if (encoding.gzip()) {
      response.putHeader("Content-Encoding", "gzip");
    }
  }

  private static Optional<RdfSyntax> accepted(Map<String, Double> ranges) {
    boolean events = ranges.remove(Replies.EVENT_STREAM) != null;
    double any = ranges.getOrDefault("application/*", ranges.getOrDefault("*/*", 0.0));
    Map<RdfSyntax, Double> named = new LinkedHashMap<>();
    ranges.forEach(
        (type, quality) ->
            RdfSyntax.byMediaType(type)
                .ifPresent(syntax -> named.merge(syntax, quality, Math::max)));
    boolean indifferent = ranges.isEmpty() || (events && named.isEmpty());
    // Of equal qualities the first wins, so a type that is named beats a wildcard.
    Formats.SYNTAXES.forEach(syntax -> named.putIfAbsent(syntax, indifferent ? 1 : any));
    return named.entrySet().stream()
        .filter(offer -> offer.getValue() > 0 && Formats.SYNTAXES.contains(offer.getKey()))
        .reduce((best, offer) -> offer.getValue() > best.getValue() ? offer : best)
        .map(Map.Entry::getKey);
  }

  private static Map<String, Double> preferences(HttpServerRequest request, String header) {
    Map<String, Double> preferences = new LinkedHashMap<>();
    for (String element :
        String.join(",", request.headers().getAll(header))
            .toLowerCase(Locale.ROOT)
            .split(",", -1)) {
      Matcher quality = QUALITY.matcher(element);
      preferences.put(
          element.split(";", 2)[0].strip(),
          quality.find() ? Double.parseDouble(quality.group(1)) : 1);
    }
    preferences.remove("");
    return preferences;
  }

  private static Refusal notAcceptable() {
    return new Refusal(
        Reason.NOT_ACCEPTABLE,
        "Accept one of %s, or set the parameter format to one of %s or %s"
            .formatted(
                Formats.SYNTAXES.stream().map(RdfSyntax::mediaType).toList(),
                Formats.SYNTAXES.stream().map(RdfSyntax::id).toList(),
                ROWS));
  }
}
