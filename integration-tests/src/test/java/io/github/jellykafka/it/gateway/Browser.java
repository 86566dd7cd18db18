package io.github.jellykafka.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.it.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Headless Chromium, driven by the WebDriver protocol. */
final class Browser implements AutoCloseable {
  private final Program driver;
  private final String session;

  Browser(Path directory) {
    Program.assumeInstalled("chromedriver");
    int port = Loopback.freePort();
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1100,900",
                "--user-data-dir=" + directory.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Map<String, ?> options = Map.of("goog:chromeOptions", Map.of("args", flags));
    driver = Programs.serve(port, directory, "chromedriver", "--port=" + port);
    String sessions = "http://127.0.0.1:" + port + "/session";
    try {
      session =
          sessions
              + "/"
              + call("POST", sessions, Map.of("capabilities", Map.of("alwaysMatch", options)))
                  .getAsJsonObject()
                  .get("sessionId")
                  .getAsString();
    } catch (RuntimeException | AssertionError e) {
      driver.close();
      throw e;
    }
  }

  void open(URI page) {
    call("POST", session + "/url", Map.of("url", page.toString()));
  }

  /** The value of a JavaScript expression, as text. */
  String evaluate(String expression) {
    return call(
            "POST",
            session + "/execute/sync",
            Map.of("script", "return String(" + expression + ")", "args", List.of()))
        .getAsString();
  }

  /** The visible text of the first element that the selector matches. */
  String text(String selector) {
    return evaluate("document.querySelector('" + selector + "')?.innerText");
  }

  void click(String selector) {
    call("POST", element(selector) + "/click", Map.of());
  }

  void type(String selector, String text) {
    call("POST", element(selector) + "/value", Map.of("text", text));
  }

  void screenshot(Path file) throws IOException {
    Files.write(
        file, Base64.getDecoder().decode(call("GET", session + "/screenshot", null).getAsString()));
  }

  @Override
  public void close() {
    try {
      call("DELETE", session, null);
    } finally {
      driver.close();
    }
  }

  private String element(String selector) {
    JsonObject found =
        call("POST", session + "/element", Map.of("using", "css selector", "value", selector))
            .getAsJsonObject();
    return session + "/element/" + found.entrySet().iterator().next().getValue().getAsString();
  }

  private static JsonElement call(String method, String url, Object body) {
    HttpResponse<String> reply =
        Gateway.send(
            HttpRequest.newBuilder(URI.create(url))
                .method(
                    method,
                    body == null
                        ? HttpRequest.BodyPublishers.noBody()
                        : HttpRequest.BodyPublishers.ofString(new Gson().toJson(body))));
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return JsonParser.parseString(reply.body()).getAsJsonObject().get("value");
  }
}
