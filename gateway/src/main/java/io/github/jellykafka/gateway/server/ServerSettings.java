package io.github.jellykafka.gateway.server;

import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Range.between;

import io.github.jellykafka.gateway.model.Settings;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;

/** The settings of the connectors that listen on a port. */
public final class ServerSettings {
  private static final String HOST = "gateway.host";
  private static final String PORT = "gateway.port";
  private static final String TOKEN = "gateway.token";
  private static final String PUBLIC = "gateway.public";
  private static final String CERTIFICATE = "gateway.tls.certificate.file";
  private static final String KEY = "gateway.tls.key.file";
  private static final String ORIGINS = "gateway.cors.origins";
  private static final String CONNECTIONS = "gateway.max.connections";
  private static final Pattern ORIGIN = Pattern.compile("\\*|[a-z][a-z0-9+.-]*://[^/\\s*]+");

  private final Settings settings;

  public ServerSettings(Settings settings) {
    this.settings = settings;
  }

  public static ConfigDef addTo(ConfigDef definition) {
    return definition
        .define(
            PORT,
            ConfigDef.Type.INT,
            8090,
            between(1, 65535),
            Importance.HIGH,
            "The port for HTTP, WebSocket and gRPC. A gateway sink and a gateway source on one worker may share it, if their host, TLS files and connection limit are the same.")
        .define(
            HOST,
            ConfigDef.Type.STRING,
            "127.0.0.1",
            new ConfigDef.NonEmptyString(),
            Importance.HIGH,
            "The address to listen on. Any but a loopback address needs TLS and a token, or `"
                + PUBLIC
                + "`.")
        .define(
            TOKEN,
            ConfigDef.Type.PASSWORD,
            null,
            Importance.HIGH,
            "The secret that clients must send, as `Authorization: Bearer TOKEN` or as the parameter `access_token`.")
        .define(
            PUBLIC,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.MEDIUM,
            "Allows any address without TLS or a token, and any name in the Host header, as behind a proxy. Without a token, whoever can reach the port can then use it.")
        .define(
            CERTIFICATE,
            ConfigDef.Type.STRING,
            null,
            Importance.MEDIUM,
            "The PEM file with the server's certificate chain. Setting it turns TLS on.")
        .define(
            KEY,
            ConfigDef.Type.STRING,
            null,
            Importance.MEDIUM,
            "The PEM file with the server's private key, not encrypted.")
        .define(
            ORIGINS,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.MEDIUM,
            "The origins of other Web pages that may use the server, such as `https://app.example.org`, or `*` for all. Requests from any other page are refused.")
        .define(
            CONNECTIONS,
            ConfigDef.Type.INT,
            10_000,
            atLeast(1),
            Importance.MEDIUM,
            "The most connections to the port, and the most subscribers. Keep it below the worker's limit on open files.");
  }

  public void conflicts(BiConsumer<String, String> report) {
    settings.together(CERTIFICATE, KEY, report);
    if (!settings.getList(ORIGINS).stream().allMatch(ORIGIN.asMatchPredicate())) {
      report.accept(
          ORIGINS, "An origin is * or SCHEME://HOST[:PORT], with no path and no slash at the end");
    }
    try {
      boolean guarded = settings.text(CERTIFICATE) != null && settings.text(TOKEN) != null;
      if (!host().isLoopbackAddress() && !guarded && !settings.getBoolean(PUBLIC)) {
        report.accept(
            HOST,
            "Other machines can reach this address. Set %s, %s and %s, or %s=true to let anyone in"
                .formatted(CERTIFICATE, KEY, TOKEN, PUBLIC));
      }
    } catch (ConfigException e) {
      report.accept(HOST, String.valueOf(e.getMessage()));
    }
  }

  public Address address() {
    return new Address(
        host(),
        settings.getInt(PORT),
        settings.text(CERTIFICATE),
        settings.text(KEY),
        settings.getInt(CONNECTIONS));
  }

  public Access access() {
    return new Access(settings.text(TOKEN), settings.getList(ORIGINS), settings.getBoolean(PUBLIC));
  }

  private InetAddress host() {
    try {
      return InetAddress.getByName(settings.getString(HOST));
    } catch (UnknownHostException e) {
      throw new ConfigException(HOST, settings.getString(HOST), "The name has no address");
    }
  }
}
