package io.github.jellykafka.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An IRI with places to fill, as in RFC 6570: {@code {name}} is percent-encoded, and {@code
 * {+name}} goes in as it is, for a value that is an IRI already.
 */
public final class IriTemplate {
  private static final Pattern PLACE = Pattern.compile("\\{(\\+?)([^{}]+)}");

  // A scheme, then only what N-Triples allows between angle brackets.
  private static final Pattern IRI =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+:[^\\x00-\\x20<>\"{}|^`\\\\]*+");

  private final String template;

  public IriTemplate(String template) {
    String sample =
        PLACE.matcher(template).replaceAll(place -> place.group(1).isEmpty() ? "x" : "x:");
    if (!isIri(sample)) {
      throw new IllegalArgumentException("'" + template + "' does not give an absolute IRI");
    }
    this.template = template;
  }

  static boolean isIri(String text) {
    return IRI.matcher(text).matches();
  }

  /** The names of the places. */
  public List<String> names() {
    return PLACE.matcher(template).results().map(place -> place.group(2)).toList();
  }

  /**
   * The IRI for these values.
   *
   * @throws FunctionException if a value is null or empty, or the result is not an absolute IRI
   */
  public String expand(Function<String, @Nullable String> values) {
    String iri =
        PLACE
            .matcher(template)
            .replaceAll(
                place -> {
                  String value = values.apply(place.group(2));
                  if (value == null || value.isEmpty()) {
                    throw new FunctionException(
                        "The record has no value for " + place.group() + " in " + template);
                  }
                  return Matcher.quoteReplacement(place.group(1).isEmpty() ? encode(value) : value);
                });
    if (!isIri(iri)) {
      throw new FunctionException(template + " gives '" + iri + "', which is not an absolute IRI");
    }
    return iri;
  }

  /** URLEncoder is for forms, and differs from RFC 3986 in three characters. */
  private static String encode(String value) {
    return URLEncoder.encode(value, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }
}
