package io.github.jellykafka.connect.sparql.protocol;

import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.ValidString;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** The key and trust stores, named as in Kafka's clients and loaded by Kafka's own code. */
final class TlsSettings {
  static final String KEYSTORE = "sparql.ssl.keystore.location";
  static final String TRUSTSTORE = "sparql.ssl.truststore.location";

  private static final String PREFIX = "sparql.";

  private TlsSettings() {}

  static void define(ConfigDef definition) {
    defineStore(
        definition,
        "keystore",
        "The file with the client's private key and certificate chain, for mutual TLS.");
    defineStore(
        definition,
        "truststore",
        "The file with the certificates to trust, in place of the JVM's own.");
    definition.define(
        "sparql.ssl.key.password",
        ConfigDef.Type.PASSWORD,
        null,
        Importance.LOW,
        "The password of the private key, if it is not that of the keystore.");
  }

  private static void defineStore(ConfigDef definition, String store, String doc) {
    String name = "sparql.ssl." + store;
    definition
        .define(name + ".location", ConfigDef.Type.STRING, null, Importance.LOW, doc)
        .define(
            name + ".type",
            ConfigDef.Type.STRING,
            "PKCS12",
            ValidString.in("PKCS12", "JKS", "PEM"),
            Importance.LOW,
            "The format of the " + store + ".")
        .define(
            name + ".password",
            ConfigDef.Type.PASSWORD,
            null,
            Importance.LOW,
            "The password of the " + store + ". A PEM file has none.");
  }

  /** The TLS context with or without the client's certificate; null for the JVM's default. */
  static @Nullable SSLContext context(EndpointConfig config, boolean withKey) {
    boolean key = withKey && config.getString(KEYSTORE) != null;
    boolean trust = config.getString(TRUSTSTORE) != null;
    if (!key && !trust) {
      return null;
    }
    Map<String, Object> settings = new HashMap<>();
    config
        .values()
        .forEach(
            (name, value) -> {
              if ((key && name.startsWith("sparql.ssl.key"))
                  || (trust && name.startsWith("sparql.ssl.trust"))) {
                settings.put(name.substring(PREFIX.length()), value);
              }
            });
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(new ConfigDef().withClientSslSupport().parse(settings));
      return factory.sslContext();
    }
  }
}
