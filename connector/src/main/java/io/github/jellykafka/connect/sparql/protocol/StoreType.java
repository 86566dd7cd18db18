package io.github.jellykafka.connect.sparql.protocol;

import java.net.http.HttpHeaders;

/** The stores whose departures from the protocols the connectors allow for. */
public enum StoreType {
  /** Not known yet: the headers of the store's replies will tell. */
  AUTO,
  FUSEKI,
  OXIGRAPH,
  VIRTUOSO,
  /** Any other store, of which only the standards are assumed. */
  GENERIC;

  static StoreType of(HttpHeaders reply) {
    String server = reply.firstValue("Server").orElse("");
    if (server.contains("Fuseki") || reply.firstValue("Fuseki-Request-Id").isPresent()) {
      return FUSEKI;
    }
    if (server.startsWith("Oxigraph")) {
      return OXIGRAPH;
    }
    return server.startsWith("Virtuoso") ? VIRTUOSO : GENERIC;
  }
}
