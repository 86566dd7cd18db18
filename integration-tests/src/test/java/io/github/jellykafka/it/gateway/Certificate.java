package io.github.jellykafka.it.gateway;

import io.github.jellykafka.it.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new self-signed certificate for localhost, as PEM files and as a client's trust. */
record Certificate(Path chain, Path key, SSLContext trust) {
  static Certificate create(Path directory) throws Exception {
    Path file = directory.resolve("keys.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                file.toString()));
    keytool.addAll(
        List.of(
            "-genkeypair -alias test -keyalg EC -dname CN=localhost -ext san=dns:localhost -storepass for-tests"
                .split(" ")));
    Program.run(directory, keytool).succeeded();
    char[] password = "for-tests".toCharArray();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    TrustManagerFactory managers = TrustManagerFactory.getInstance("PKIX");
    managers.init(store);
    SSLContext trust = SSLContext.getInstance("TLS");
    trust.init(null, managers.getTrustManagers(), null);
    return new Certificate(
        pem(
            directory.resolve("chain.pem"),
            "CERTIFICATE",
            store.getCertificate("test").getEncoded()),
        pem(
            directory.resolve("key.pem"),
            "PRIVATE KEY",
            store.getKey("test", password).getEncoded()),
        trust);
  }

  private static Path pem(Path file, String label, byte[] content) throws IOException {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label));
  }
}
