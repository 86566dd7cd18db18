package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** One way of telling the store who is asking. */
interface Credentials {
  /** The Authorization header for a request, or null to send none. */
  @Nullable String authorization(String method, URI uri);

  /** Learns from a 401 reply, and says whether the request is worth sending again. */
  default boolean renew(HttpHeaders challenge) {
    return false;
  }

  static String basic(String user, String password) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ':' + password).getBytes(UTF_8));
  }
}
