package io.github.jellykafka.connect.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.github.jellykafka.connect.sparql.MockServer.Answer;
import io.github.jellykafka.connect.sparql.MockServer.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.kafka.connect.errors.ConnectException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of logging in, and where secrets may travel. */
class AuthenticationTest {
  private static final String SECRET = "sécret:1";
  private static final List<String> BASIC =
      List.of(
          "sparql.auth.type=basic", "sparql.auth.username=ann", "sparql.auth.password=" + SECRET);

  @Test
  void sendsBasicBearerAndCustomHeaders() throws IOException {
    try (MockServer store = new MockServer(call -> Answer.OK)) {
      write(store, BASIC);
      write(
          store,
          List.of(
              "sparql.auth.type=bearer",
              "sparql.auth.token=abc",
              "sparql.http.headers=X-Key: a:b\r\nUser-Agent: mine\n"));
      assertThat(store.calls)
          .extracting(call -> call.header("Authorization"))
          .containsExactly("Basic YW5uOnPDqWNyZXQ6MQ==", "Bearer abc");
      assertThat(store.calls.get(1).header("X-Key")).isEqualTo("a:b");
      assertThat(store.calls.get(1).headers().get("User-Agent")).containsExactly("mine");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403})
  void failsAtOnceOnBadCredentials(int status) throws IOException {
    try (MockServer store = new MockServer(call -> Answer.of(status, ""))) {
      assertThatThrownBy(() -> write(store, BASIC))
          .hasMessageContaining("answered " + status, "Check the credentials")
          .hasMessageNotContaining(SECRET);
      assertThat(store.calls).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MD5", "SHA-256"})
  void answersDigestChallengesAndReusesTheNonce(String algorithm) throws IOException {
    AtomicReference<String> nonce = new AtomicReference<>("one");
    Function<Call, Answer> guard =
        call ->
            digestIsRight(call, algorithm, nonce.get())
                ? Answer.OK
                : Answer.of(401, "")
                    .with(
                        "WWW-Authenticate",
                        "Basic realm=\"x\", Digest realm=\"a, b\", qop=\"auth,auth-int\", algorithm=%s, nonce=\"%s\""
                            .formatted(algorithm, nonce.get()));
    try (MockServer store = new MockServer(guard);
        Sink sink =
            new Sink(
                "sparql.update.url=" + store.url() + "?a=b",
                "sparql.auth.type=digest",
                "sparql.auth.username=ann",
                "sparql.auth.password=" + SECRET)) {
      sink.add(":s :p 1 .").flush().add(":g { :s :p 2 }").flush();
      assertThat(store.calls).hasSize(3);
      nonce.set("two");
      sink.add(":s :p 3 .").flush();
      assertThat(store.calls).hasSize(5);
      assertThatThrownBy(
              () ->
                  write(
                      store,
                      List.of(
                          "sparql.auth.type=digest",
                          "sparql.auth.username=ann",
                          "sparql.auth.password=wrong")))
          .hasMessageContaining("answered 401");
    }
  }

  @Test
  void keepsAnOAuth2TokenUntilItIsRefused() throws IOException {
    AtomicInteger issued = new AtomicInteger();
    AtomicInteger valid = new AtomicInteger(1);
    try (MockServer issuer =
            new MockServer(
                call ->
                    Answer.of(
                        200,
                        "{\"access_token\":\"t"
                            + issued.incrementAndGet()
                            + "\",\"expires_in\":9999}"));
        MockServer store =
            new MockServer(
                call ->
                    call.header("Authorization").equals("Bearer t" + valid.get())
                        ? Answer.OK
                        : Answer.of(401, ""));
        Sink sink = sink(store, oauth2(issuer))) {
      sink.add(":s :p 1 .").flush().add(":s :p 2 .").flush();
      assertThat(issued).hasValue(1);
      valid.set(2);
      sink.add(":s :p 3 .").flush();
      assertThat(issued).hasValue(2);
      assertThat(issuer.calls.get(0).body())
          .isEqualTo("grant_type=client_credentials&scope=read+write");
      assertThat(issuer.calls.get(0).header("Authorization"))
          .isEqualTo("Basic " + Base64.getEncoder().encodeToString("id:a%3Ab".getBytes(UTF_8)));
    }
  }

  @Test
  void renewsAnOAuth2TokenThatHasExpired() throws IOException {
    AtomicInteger issued = new AtomicInteger();
    try (MockServer issuer =
            new MockServer(
                call ->
                    issued.incrementAndGet() == 1
                        ? Answer.of(503, "")
                        : Answer.of(
                            200, "{\"access_token\":\"t" + issued + "\",\"expires_in\":0}"));
        MockServer store = new MockServer(call -> Answer.OK);
        Sink sink = sink(store, oauth2(issuer))) {
      sink.add(":s :p 1 .").flush().add(":s :p 2 .").flush();
      assertThat(store.calls)
          .extracting(call -> call.header("Authorization"))
          .hasSize(2)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void blamesNoRecordWhenTheTokenIsRefused() throws IOException {
    try (MockServer issuer =
            new MockServer(call -> Answer.of(400, "{\"error\":\"invalid_client\"}"));
        MockServer store = new MockServer(call -> Answer.OK);
        Sink sink = sink(store, oauth2(issuer))) {
      assertThatThrownBy(() -> sink.add(":s :p 1 .").flush())
          .hasMessageContaining("token endpoint", "invalid_client");
      assertThat(sink.deadLetters).isEmpty();
    }
  }

  @Test
  void keepsSecretsOnTheHostThatTheSettingsName() throws IOException {
    try (MockServer other = new MockServer(call -> Answer.OK);
        MockServer store =
            new MockServer(
                call ->
                    Answer.of(307, "")
                        .with(
                            "Location",
                            call.uri().getPath().equals("/ds") ? "/moved" : other.url()))) {
      write(
          store, Stream.concat(BASIC.stream(), Stream.of("sparql.http.headers=X-Key: k")).toList());
      assertThat(store.calls)
          .hasSize(2)
          .allMatch(call -> call.header("Authorization") != null && call.header("X-Key") != null);
      assertThat(other.calls)
          .singleElement()
          .matches(
              call ->
                  call.header("Authorization") == null
                      && call.header("X-Key") == null
                      && call.body().contains("INSERT"));
    }
  }

  @Test
  void answersNoChallengeOfAnotherHost() throws IOException {
    try (MockServer other =
            new MockServer(
                call ->
                    Answer.of(401, "")
                        .with("WWW-Authenticate", "Digest realm=\"r\", nonce=\"n\""));
        MockServer store =
            new MockServer(call -> Answer.of(308, "").with("Location", other.url()))) {
      assertThatThrownBy(
              () ->
                  write(
                      store,
                      List.of(
                          "sparql.auth.type=digest",
                          "sparql.auth.username=ann",
                          "sparql.auth.password=p")))
          .hasMessageContaining("sent no credentials");
      assertThat(other.calls).singleElement().matches(call -> call.header("Authorization") == null);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "302,/login,same change",
    "303,/login,same change",
    "307,/ds?other,same change",
    "307,/ds,more than 5",
    "307,urn:x:y,not a plain HTTP URL"
  })
  void refusesARedirectThatMayNotBeTheSameWrite(int status, String location, String reason)
      throws IOException {
    try (MockServer store =
        new MockServer(call -> Answer.of(status, "").with("Location", location))) {
      assertThatThrownBy(() -> write(store, List.of())).hasMessageContaining(reason);
    }
  }

  @Test
  void usesMutualTlsWithThatHostAlone(@TempDir Path folder) throws Exception {
    Path keys = keyStore(folder);
    List<String> trust =
        List.of(
            "sparql.ssl.truststore.location=" + keys,
            "sparql.ssl.truststore.password=changeit",
            "sparql.retry.timeout.ms=0");
    List<String> mutual =
        Stream.concat(
                trust.stream(),
                Stream.of(
                    "sparql.ssl.keystore.location=" + keys,
                    "sparql.ssl.keystore.password=changeit"))
            .toList();
    try (MockServer store = new MockServer(demandingCertificates(keys), call -> Answer.OK);
        MockServer plain = new MockServer(call -> Answer.OK);
        MockServer away =
            new MockServer(
                demandingCertificates(keys),
                call -> Answer.of(307, "").with("Location", store.url()));
        MockServer downgrade =
            new MockServer(
                demandingCertificates(keys),
                call -> Answer.of(307, "").with("Location", plain.url()))) {
      write(store, mutual);
      assertThatThrownBy(() -> write(store, trust)).isInstanceOf(ConnectException.class);
      assertThatThrownBy(() -> write(store, List.of())).hasMessageContaining("Check sparql.ssl");
      assertThatThrownBy(() -> write(away, mutual)).hasMessageContaining(store.url());
      assertThatThrownBy(() -> write(downgrade, mutual)).hasMessageContaining("leaves HTTPS");
      assertThat(store.calls).hasSize(1);
      assertThat(plain.calls).isEmpty();
    }
  }

  private static Path keyStore(Path folder) throws Exception {
    Path file = folder.resolve("keys.p12");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                file.toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -alias test -dname CN=test -ext san=ip:127.0.0.1 -storepass changeit"
                .split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return file;
  }

  private static HttpsServer demandingCertificates(Path file) throws Exception {
    char[] password = "changeit".toCharArray();
    KeyStore keys = KeyStore.getInstance(file.toFile(), password);
    KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
    own.init(keys, password);
    TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = context.getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    return server;
  }

  private static boolean digestIsRight(Call call, String algorithm, String nonce) {
    Matcher given =
        Pattern.compile("nc=(\\w+), cnonce=\"(\\w+)\".*response=\"(\\w+)\"")
            .matcher(String.valueOf(call.header("Authorization")));
    UnaryOperator<String> hash = new DigestUtils(algorithm)::digestAsHex;
    return given.find()
        && given
            .group(3)
            .equals(
                hash.apply(
                    String.join(
                        ":",
                        hash.apply("ann:a, b:" + SECRET),
                        nonce,
                        given.group(1),
                        given.group(2),
                        "auth",
                        hash.apply(call.method() + ":" + call.uri()))));
  }

  private static List<String> oauth2(MockServer issuer) {
    return List.of(
        "sparql.auth.type=oauth2",
        "sparql.auth.oauth2.token.url=" + issuer.url(),
        "sparql.auth.oauth2.client.id=id",
        "sparql.auth.oauth2.client.secret=a:b",
        "sparql.auth.oauth2.scope=read write");
  }

  private static Sink sink(MockServer store, List<String> settings) {
    return new Sink(
        Stream.concat(settings.stream(), Stream.of("sparql.update.url=" + store.url()))
            .toArray(String[]::new));
  }

  private static void write(MockServer store, List<String> settings) {
    try (Sink sink = sink(store, settings)) {
      sink.add(":s :p 1 .").flush();
    }
  }
}
