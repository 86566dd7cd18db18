package io.github.jellykafka.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Matches a record by the last header of a name. A record without that header does not match. */
public final class HeaderFilter implements Predicate<Headers> {
  /** The header that names the file, endpoint or client that a record comes from. */
  public static final String SOURCE = "rdf.source";

  private final String name;
  private final Predicate<String> accepted;

  private HeaderFilter(String name, Predicate<String> accepted) {
    this.name = name;
    this.accepted = accepted;
  }

  /** The header's value is one of these. */
  public static HeaderFilter oneOf(String name, Collection<String> values) {
    return new HeaderFilter(name, Set.copyOf(values)::contains);
  }

  /** The header's whole value matches the pattern. */
  public static HeaderFilter matching(String name, Pattern pattern) {
    return new HeaderFilter(name, pattern.asMatchPredicate());
  }

  /** The name of the header. */
  public String name() {
    return name;
  }

  /** Whether a header of this value matches. Null stands for no header. */
  public boolean accepts(@Nullable String value) {
    return value != null && accepted.test(value);
  }

  @Override
  public boolean test(Headers headers) {
    Header header = headers.lastHeader(name);
    return header != null && header.value() != null && accepts(new String(header.value(), UTF_8));
  }
}
