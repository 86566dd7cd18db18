package io.github.jellykafka.connect.sparql.protocol;

import java.io.IOException;
import java.net.http.HttpHeaders;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which store an endpoint is. Its headers may say. If a proxy hides them, the store is sent text
 * that no store can parse, and is known by its complaint. The settings count only if that fails.
 */
public final class StoreIdentity {
  /** Neither a query, nor an update, nor Turtle. It explains itself in the store's log. */
  public static final String NONSENSE = "jelly-kafka asks which store this is";

  private static final Logger LOG = LoggerFactory.getLogger(StoreIdentity.class);

  /** The statuses with which a store that is up, or its firewall, turns down such a request. */
  private static final Set<Integer> COMPLAINTS = Set.of(400, 403, 405, 406, 415, 422, 500, 501);

  /** What each store says to {@link #NONSENSE} as a query, an update or an upload. */
  private static final Map<StoreType, Pattern> WORDING =
      Map.of(
          StoreType.FUSEKI,
          Pattern.compile("\\A(Parse error: )?Lexical error at line|\\[KEYWORD:jelly-kafka]"),
          StoreType.OXIGRAPH,
          Pattern.compile("\\Aerror at \\d+:\\d+: expected|\\AParser error at line \\d+ between"),
          StoreType.VIRTUOSO,
          Pattern.compile("\\AVirtuoso \\w+ Error|<title>SPARQL Graph Protocol request failed"),
          StoreType.RDF4J,
          Pattern.compile("\\AMALFORMED (QUERY: .*Lexical error at line|DATA: .*Expected ':')"),
          StoreType.BLAZEGRAPH,
          Pattern.compile("\\tat com\\.bigdata\\."),
          StoreType.NEPTUNE,
          Pattern.compile("\"detailedMessage\"\\s*:"),
          StoreType.QLEVER,
          Pattern.compile("(?s)\"exception\"\\s*:.*\"status\"\\s*:\\s*\"ERROR\""));

  private final Endpoint endpoint;
  private final Request nonsense;
  private final StoreType declared;
  private @Nullable StoreType recognised;
  private boolean settled;

  /**
   * @param nonsense a request that carries {@link #NONSENSE} in the way that its URL expects
   */
  public StoreIdentity(EndpointConfig config, Endpoint endpoint, Request nonsense) {
    this.endpoint = endpoint;
    this.nonsense = nonsense;
    this.declared = config.choice(EndpointConfig.STORE_TYPE, StoreType.class);
  }

  /**
   * Asks the store, unless it has already answered.
   *
   * @throws StoreException if it is down or turns the connector away
   */
  public void establish() {
    if (settled) {
      return;
    }
    Optional<StoreType> type =
        endpoint
            .exchange(Request.options(nonsense.uri()), status -> true, it -> named(it.headers()))
            .or(() -> endpoint.exchange(nonsense, COMPLAINTS::contains, this::byComplaint));
    if (type.isPresent()) {
      recognised = type.get();
      settled = true;
      if (declared != StoreType.AUTO
          && declared != recognised
          && !(declared.speaksRdf4j() && recognised.speaksRdf4j())) {
        LOG.warn(
            "{} answers as {} does, so {}={} is ignored. Remove it.",
            Endpoint.describe(nonsense.uri()),
            recognised.name().toLowerCase(Locale.ROOT),
            EndpointConfig.STORE_TYPE,
            declared.name().toLowerCase(Locale.ROOT));
      }
    }
  }

  /** The store as it was recognised, or else as the settings name it. */
  public StoreType type() {
    return recognised == null ? declared : recognised;
  }

  /** Whether the type comes from the store itself. */
  public boolean isRecognised() {
    return recognised != null;
  }

  private Optional<StoreType> byComplaint(Reply reply) throws IOException {
    String complaint = reply.start();
    // A 500 in unknown words may come from a proxy whose store is down, so ask again next time.
    settled = reply.status() != 500;
    return named(reply.headers())
        .or(
            () ->
                WORDING.entrySet().stream()
                    .filter(wording -> wording.getValue().matcher(complaint).find())
                    .map(Map.Entry::getKey)
                    .min(Comparator.naturalOrder()));
  }

  private static Optional<StoreType> named(HttpHeaders headers) {
    if (headers.firstValue("Fuseki-Request-Id").isPresent()) {
      return Optional.of(StoreType.FUSEKI);
    }
    String server = headers.firstValue("Server").orElse("").toUpperCase(Locale.ROOT);
    return Stream.of(StoreType.FUSEKI, StoreType.OXIGRAPH, StoreType.VIRTUOSO, StoreType.GRAPHDB)
        .filter(type -> server.contains(type.name()))
        .findFirst();
  }
}
