package io.github.jellykafka.connect.sparql.protocol;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Range.between;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The settings that both SPARQL connectors have. */
public abstract class EndpointConfig extends AbstractConfig {
  /** Each connector defines this setting, with its own meaning. */
  public static final String GRAPH = "sparql.graph";

  /** An HTTP URL with no credentials in it. */
  protected static final ConfigDef.Validator URL =
      Checks.text("an http or https URL", EndpointConfig::checkUrl);

  public static final String STORE_TYPE = "sparql.store.type";
  static final String SKOLEM_PREFIX = "sparql.skolem.prefix";
  static final String AUTH_TYPE = "sparql.auth.type";
  static final String USERNAME = "sparql.auth.username";
  static final String USER_PASSWORD = "sparql.auth.password";
  static final String TOKEN = "sparql.auth.token";
  static final String OAUTH2_TOKEN_URL = "sparql.auth.oauth2.token.url";
  static final String OAUTH2_CLIENT_ID = "sparql.auth.oauth2.client.id";
  static final String OAUTH2_CLIENT_SECRET = "sparql.auth.oauth2.client.secret";
  static final String OAUTH2_SCOPE = "sparql.auth.oauth2.scope";
  static final String HEADERS = "sparql.http.headers";
  static final String TIMEOUT = "sparql.http.timeout.ms";
  static final String RETRY_BACKOFF = "sparql.retry.backoff.ms";
  static final String RETRY_BACKOFF_MAX = "sparql.retry.backoff.max.ms";
  static final String RETRY_TIMEOUT = "sparql.retry.timeout.ms";

  private static final long DAY_MS = Duration.ofDays(1).toMillis();

  private enum AuthType {
    NONE,
    BASIC,
    DIGEST,
    BEARER,
    OAUTH2;

    List<String> needs() {
      return switch (this) {
        case NONE -> List.of();
        case BASIC, DIGEST -> List.of(USERNAME, USER_PASSWORD);
        case BEARER -> List.of(TOKEN);
        case OAUTH2 -> List.of(OAUTH2_TOKEN_URL, OAUTH2_CLIENT_ID, OAUTH2_CLIENT_SECRET);
      };
    }
  }

  protected EndpointConfig(ConfigDef definition, Map<String, String> settings) {
    super(definition, settings, false);
  }

  /** Adds the shared settings to a connector's own. */
  protected static ConfigDef withEndpointSettings(ConfigDef definition) {
    definition
        .define(AUTH_TYPE, STRING, "none", oneOf(AuthType.class), HIGH, "How to authenticate.")
        .define(USERNAME, STRING, null, MEDIUM, "The user, for basic and digest.")
        .define(USER_PASSWORD, PASSWORD, null, MEDIUM, "The password, for basic and digest.")
        .define(
            TOKEN,
            PASSWORD,
            null,
            Checks.text("printable ASCII", EndpointConfig::checkToken),
            MEDIUM,
            "The token, for bearer.")
        .define(
            OAUTH2_TOKEN_URL,
            STRING,
            null,
            URL,
            LOW,
            "Where oauth2 gets its tokens, with the client credentials grant.")
        .define(OAUTH2_CLIENT_ID, STRING, null, LOW, "The client's id, for oauth2.")
        .define(OAUTH2_CLIENT_SECRET, PASSWORD, null, LOW, "The client's secret, for oauth2.")
        .define(OAUTH2_SCOPE, STRING, null, LOW, "The scopes to ask for, separated by spaces.")
        .define(
            HEADERS,
            PASSWORD,
            null,
            Checks.text("lines of Name: value", EndpointConfig::parseHeaders),
            LOW,
            "Headers for every request, one `Name: value` on each line.")
        .define(
            TIMEOUT,
            LONG,
            300_000L,
            between(1, DAY_MS),
            LOW,
            "How long to wait for a reply to begin, and then for each further part of it.")
        .define(
            RETRY_BACKOFF,
            LONG,
            100L,
            between(1, DAY_MS),
            LOW,
            "The wait before the first retry. It doubles with each one. A longer Retry-After wins.")
        .define(
            RETRY_BACKOFF_MAX,
            LONG,
            10_000L,
            between(1, DAY_MS),
            LOW,
            "The limit of that doubling.")
        .define(
            RETRY_TIMEOUT,
            LONG,
            3_600_000L,
            atLeast(-1),
            MEDIUM,
            "How long a request is retried before the task fails, losing nothing. -1 is for ever.")
        .define(
            STORE_TYPE,
            STRING,
            "auto",
            oneOf(StoreType.class),
            LOW,
            "Which store this is, for when its replies do not show it. generic is any other store that keeps to the standards.")
        .define(
            SKOLEM_PREFIX,
            STRING,
            "urn:jelly-kafka:genid:",
            ConfigDef.CompositeValidator.of(new ConfigDef.NonNullValidator(), Checks.IRI),
            LOW,
            "The start of the IRIs that stand for blank nodes in the store.");
    TlsSettings.define(definition);
    return definition;
  }

  /** Accepts the name of any constant, in either case. */
  protected static ConfigDef.Validator oneOf(Class<? extends Enum<?>> type) {
    return ConfigDef.CaseInsensitiveValidString.in(
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new));
  }

  /** The settings that contradict or need one another, each with what to do about it. */
  public Map<String, String> conflicts() {
    Map<String, String> conflicts = new LinkedHashMap<>();
    List<String> needed = choice(AUTH_TYPE, AuthType.class).needs();
    String chosen = AUTH_TYPE + "=" + getString(AUTH_TYPE);
    for (AuthType type : AuthType.values()) {
      for (String name : type.needs()) {
        if (needed.contains(name) && get(name) == null) {
          conflicts.put(name, chosen + " needs " + name);
        } else if (!needed.contains(name) && get(name) != null) {
          conflicts.put(name, name + " is not used with " + chosen + "; change one of them");
        }
      }
    }
    String store = TlsSettings.TRUSTSTORE;
    try {
      TlsSettings.context(this, false);
      store = TlsSettings.KEYSTORE;
      TlsSettings.context(this, true);
    } catch (KafkaException e) {
      conflicts.put(
          store, "Cannot load " + store + " (check its type and password): " + e.getMessage());
    }
    return conflicts;
  }

  /** Refuses settings that did not pass through the validate call. */
  public final void check() {
    Map<String, String> conflicts = conflicts();
    if (!conflicts.isEmpty()) {
      throw new ConfigException(String.join("; ", conflicts.values()));
    }
  }

  public final Skolem skolem() {
    return new Skolem(getString(SKOLEM_PREFIX));
  }

  /** The constant that a setting made with {@link #oneOf} names. */
  public final <E extends Enum<E>> E choice(String name, Class<E> type) {
    return Enum.valueOf(type, getString(name).toUpperCase(Locale.ROOT));
  }

  /** The URL in a setting, with any character beyond ASCII escaped. */
  protected final @Nullable URI url(String name) {
    String text = getString(name);
    return text == null ? null : URI.create(URI.create(text).toASCIIString());
  }

  final Duration timeout() {
    return Duration.ofMillis(getLong(TIMEOUT));
  }

  final String secret(String name) {
    return getPassword(name).value();
  }

  final Map<String, String> headers() {
    return get(HEADERS) == null ? Map.of() : parseHeaders(secret(HEADERS));
  }

  final Credentials credentials(HttpClient client) {
    return switch (choice(AUTH_TYPE, AuthType.class)) {
      case NONE -> (method, uri) -> null;
      case BASIC -> (method, uri) -> Credentials.basic(getString(USERNAME), secret(USER_PASSWORD));
      case DIGEST -> new DigestCredentials(getString(USERNAME), secret(USER_PASSWORD));
      case BEARER -> (method, uri) -> "Bearer " + secret(TOKEN);
      case OAUTH2 -> new OAuth2Credentials(client, this);
    };
  }

  static boolean isHttp(URI uri) {
    return String.valueOf(uri.getScheme()).matches("(?i)https?")
        && uri.getHost() != null
        && uri.getPort() <= 0xFFFF
        && uri.getRawUserInfo() == null;
  }

  static boolean isToken(String text) {
    return text.matches("[!-~]+");
  }

  private static void checkToken(String text) {
    if (!isToken(text)) {
      throw new IllegalArgumentException("give the token alone, with no spaces or line breaks");
    }
  }

  private static void checkUrl(String text) {
    URI uri;
    try {
      uri = new URI(text);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e.getReason() + " at index " + e.getIndex());
    }
    if (String.valueOf(uri.getRawAuthority()).contains("@")) {
      throw new IllegalArgumentException(
          "a URL is not kept secret, so put credentials in " + USERNAME + " and " + USER_PASSWORD);
    }
    if (!isHttp(uri) || uri.getRawFragment() != null) {
      throw new IllegalArgumentException(
          "expected a URL like http://host:3030/path, with no # and no _ in the host's name");
    }
  }

  private static Map<String, String> parseHeaders(String text) {
    Map<String, String> headers = new LinkedHashMap<>();
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(":", 2);
      try {
        HttpRequest.newBuilder().header(parts[0].strip(), parts[1].strip());
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        // The JDK's message quotes the value, which may be a secret.
        throw new IllegalArgumentException(
            "line " + (i + 1) + " is not `Name: value`, or is a header that HTTP itself sets");
      }
      headers.merge(parts[0].strip(), parts[1].strip(), (a, b) -> a + ", " + b);
    }
    return headers;
  }
}
