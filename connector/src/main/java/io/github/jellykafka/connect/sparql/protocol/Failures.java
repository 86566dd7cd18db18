package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Reads an error reply or a network fault as a {@link StoreException}. */
final class Failures {
  /** Messages end up in dead-letter headers, where a long one could stop the record. */
  private static final int EXCERPT_CHARS = 400;

  private static final Pattern MARKUP =
      Pattern.compile("(?is)<(style|script)\\b.*?</\\1>|<!doctype[^>]*>|</?[a-z0-9]+( [^>]*)?>");

  // Virtuoso and Neptune answer 400 or 500 to all of these, and only the text tells them apart.
  private static final Pattern DEADLOCK =
      Pattern.compile("(Virtuoso|Error) 40001|ConcurrentModificationException");
  private static final Pattern NO_PERMISSION = Pattern.compile("SR\\d+:SECURITY");
  private static final Pattern NO_DEFAULT_GRAPH =
      Pattern.compile("plain default graph|not configured to have default graph");
  private static final Pattern COMPILER_LIMIT =
      Pattern.compile(
          "SP03[01]: .*(memory exhausted|has exceeded)|SR\\d+: .*[Tt]oo many arguments");

  private Failures() {}

  static StoreException of(String place, int status, HttpHeaders headers, String body) {
    String said = excerpt(body);
    Kind kind = kindOf(status);
    String advice = "";
    if (status == 401 || status == 403 || NO_PERMISSION.matcher(said).find()) {
      kind = Kind.FATAL;
      advice =
          " Check the credentials and "
              + EndpointConfig.AUTH_TYPE
              + headers
                  .firstValue("WWW-Authenticate")
                  .map(challenge -> " (the server asks for " + challenge.split(" ", 2)[0] + ").")
                  .orElse(".");
    } else if (NO_DEFAULT_GRAPH.matcher(said).find()) {
      kind = Kind.FATAL;
      advice = " The store has no default graph: set " + EndpointConfig.GRAPH + ".";
    } else if (DEADLOCK.matcher(said).find()) {
      kind = Kind.BUSY;
    } else if (COMPILER_LIMIT.matcher(said).find()) {
      kind = Kind.TOO_LARGE;
    } else if (kind == Kind.FATAL) {
      advice = " Check that the URL is the right one of the store's endpoints.";
    }
    String message = place + " answered " + status + (said.isEmpty() ? "." : ": " + said) + advice;
    return new StoreException(kind, message, status, retryAfter(headers));
  }

  static StoreException of(String place, IOException fault) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException
          || (cause instanceof SSLException
              && String.valueOf(cause.getMessage()).contains("fatal alert"))) {
        return new StoreException(
            Kind.FATAL,
            "TLS with " + place + " failed: " + cause.getMessage() + ". Check sparql.ssl.*.",
            fault);
      }
    }
    if (fault instanceof ConnectException || fault instanceof HttpConnectTimeoutException) {
      return new StoreException(Kind.BUSY, "Cannot connect to " + place, fault);
    }
    return new StoreException(
        Kind.BROKEN, "The exchange with " + place + " broke off: " + fault.getMessage(), fault);
  }

  /** The start of a reply as one line, without markup or Virtuoso's echo of the request. */
  static String excerpt(String body) {
    String text = body.split("SPARQL query:", 2)[0];
    text = MARKUP.matcher(text).replaceAll(" ").replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    return text.length() > EXCERPT_CHARS ? text.substring(0, EXCERPT_CHARS) + "..." : text;
  }

  private static Kind kindOf(int status) {
    return switch (status) {
      case 400, 414, 422 -> Kind.REJECTED;
      case 413 -> Kind.TOO_LARGE;
      case 408, 423, 425, 429, 503, 507 -> Kind.BUSY;
      case 409, 500 -> Kind.SUSPECT;
      case 501, 505 -> Kind.FATAL;
      default -> status >= 500 ? Kind.BROKEN : Kind.FATAL;
    };
  }

  private static Duration retryAfter(HttpHeaders headers) {
    String value = headers.firstValue("Retry-After").orElse("0").strip();
    if (value.matches("\\d{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    try {
      return Duration.between(
          ZonedDateTime.now(ZoneOffset.UTC),
          ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME));
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }
}
