package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** HTTP Digest (RFC 7616). A nonce is reused, so that large bodies are not all sent twice. */
final class DigestCredentials implements Credentials {
  private static final Pattern SCHEME = Pattern.compile("(?i)(?:^|,)\\s*Digest\\s");
  private static final Pattern PARAMETER =
      Pattern.compile("\\G[\\s,]*([\\w-]+)\\s*=\\s*(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,]*))");
  private static final Map<String, String> HASHES =
      Map.of("MD5", "MD5", "SHA-256", "SHA-256", "SHA-512-256", "SHA-512/256");

  private final String user;
  private final String password;
  private Map<String, String> challenge = Map.of();
  private int uses;

  DigestCredentials(String user, String password) {
    this.user = user;
    this.password = password;
  }

  @Override
  public boolean renew(HttpHeaders reply) {
    for (String header : reply.allValues("WWW-Authenticate")) {
      for (Matcher scheme = SCHEME.matcher(header); scheme.find(); ) {
        Map<String, String> offer = parameters(header.substring(scheme.end()));
        if (offer.containsKey("nonce") && hashOf(offer) != null) {
          challenge = offer;
          uses = 0;
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public @Nullable String authorization(String method, URI uri) {
    String nonce = challenge.get("nonce");
    if (nonce == null) {
      return null;
    }
    String realm = challenge.getOrDefault("realm", "");
    String algorithm = challenge.getOrDefault("algorithm", "MD5");
    String target =
        (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
            + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    String clientNonce = UUID.randomUUID().toString().replace("-", "");
    String count = "%08x".formatted(++uses);
    String secret = hash(user, realm, password);
    if (algorithm.toUpperCase(Locale.ROOT).endsWith("-SESS")) {
      secret = hash(secret, nonce, clientNonce);
    }
    StringBuilder header = new StringBuilder("Digest ");
    header.append(
        user.matches("[ -~]*")
            ? "username=" + quoted(user)
            : "username*=UTF-8''" + URLEncoder.encode(user, UTF_8).replace("+", "%20"));
    header.append(", realm=").append(quoted(realm)).append(", nonce=").append(quoted(nonce));
    header.append(", uri=").append(quoted(target)).append(", algorithm=").append(algorithm);
    String response;
    if (challenge.containsKey("qop")) {
      response = hash(secret, nonce, count, clientNonce, "auth", hash(method, target));
      header.append(", qop=auth, nc=").append(count);
      header.append(", cnonce=").append(quoted(clientNonce));
    } else {
      response = hash(secret, nonce, hash(method, target));
    }
    String opaque = challenge.get("opaque");
    if (opaque != null) {
      header.append(", opaque=").append(quoted(opaque));
    }
    return header.append(", response=").append(quoted(response)).toString();
  }

  private String hash(String... parts) {
    return new DigestUtils(hashOf(challenge)).digestAsHex(String.join(":", parts));
  }

  private static @Nullable String hashOf(Map<String, String> offer) {
    String algorithm = offer.getOrDefault("algorithm", "MD5").toUpperCase(Locale.ROOT);
    return HASHES.get(algorithm.replace("-SESS", ""));
  }

  private static Map<String, String> parameters(String text) {
    Map<String, String> parameters = new HashMap<>();
    for (Matcher found = PARAMETER.matcher(text); found.find(); ) {
      String value =
          found.group(2) == null ? found.group(3) : found.group(2).replaceAll("\\\\(.)", "$1");
      parameters.put(found.group(1).toLowerCase(Locale.ROOT), value);
    }
    return parameters;
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
