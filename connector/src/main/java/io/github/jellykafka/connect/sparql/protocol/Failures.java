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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Reads an error reply or a network fault as a {@link StoreException}. */
final class Failures {
  /** Messages end up in dead-letter headers, where a long one could stop the record. */
  private static final int EXCERPT_CHARS = 400;

  private static final Pattern MARKUP =
      Pattern.compile("(?is)<(style|script)\\b.*?</\\1>|<!doctype[^>]*>|</?[a-z0-9]+( [^>]*)?>");

  /** The members in which Neptune and QLever explain an error. No string can hold such a name. */
  private static final Pattern JSON_REASON =
      Pattern.compile("\"(?:detailedMessage|exception)\"\\s*:\\s*\"((?:[^\"\\\\]|\\\\.){0,400})");

  private static final Pattern JSON_CODE = Pattern.compile("\"code\"\\s*:\\s*\"(\\w+)\"");

  /** An exception in a stack trace. No line of a request begins like this. */
  private static final Pattern JAVA_CAUSE =
      Pattern.compile("(?m)^(?:Caused by: |(?=java\\.[\\w.]+Exception))(.*)");

  // Stores answer 400, 429 or 500 to all of these, and only the text tells them apart.
  private static final Pattern TRY_LATER =
      Pattern.compile(
          "(Virtuoso|Error) 40001|COL\\.\\.: Insert stopped"
              + "|\\A(ConcurrentModification|ConstraintViolation|ReadOnlyViolation"
              + "|QueryLimitExceeded|Throttling|TooManyRequests|ServerShutdown)Exception");
  private static final Pattern OUT_OF_MEANS =
      Pattern.compile("\\A(Operation timed out|(Time|Memory)LimitExceededException)");
  private static final Pattern NO_PERMISSION = Pattern.compile("SR\\d+:SECURITY");
  private static final Pattern NO_DEFAULT_GRAPH =
      Pattern.compile("plain default graph|not configured to have default graph");
  private static final Pattern TOO_LARGE =
      Pattern.compile(
          "SP03[01]: .*(memory exhausted|has exceeded)|SR\\d+: .*[Tt]oo many arguments"
              + "|\\A(BadRequestException: Request size exceeds|Query(TooLarge|Limit)Exception)");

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
    } else if (TRY_LATER.matcher(said).find()) {
      kind = Kind.BUSY;
    } else if (OUT_OF_MEANS.matcher(said).find()) {
      kind = Kind.EXHAUSTED;
    } else if (TOO_LARGE.matcher(said).find()) {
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

  /** What a reply says, as one short line without markup. */
  static String excerpt(String body) {
    String text =
        MARKUP
            .matcher(withoutEcho(body))
            .replaceAll(" ")
            .replaceAll("[\\s\\p{Cntrl}]+", " ")
            .strip();
    return text.length() > EXCERPT_CHARS ? text.substring(0, EXCERPT_CHARS) + "..." : text;
  }

  /** Stores repeat the request beside an error, and its literals may read like any other error. */
  private static String withoutEcho(String body) {
    Matcher reason = JSON_REASON.matcher(body);
    if (reason.find()) {
      Matcher code = JSON_CODE.matcher(body);
      return (code.find() ? code.group(1) + ": " : "") + reason.group(1);
    }
    return JAVA_CAUSE
        .matcher(body)
        .results()
        .reduce((outer, inner) -> inner)
        .map(rootCause -> rootCause.group(1))
        .orElseGet(() -> body.split("SPARQL query:", 2)[0]);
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
