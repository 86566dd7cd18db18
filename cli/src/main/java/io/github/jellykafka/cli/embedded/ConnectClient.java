package io.github.jellykafka.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A client of a Connect worker's REST API. */
public final class ConnectClient {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final Duration REBALANCE_PAUSE = Duration.ofMillis(200);
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final Gson GSON = new Gson();

  private final URI address;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** The state of a connector or task, where it runs, and its stack trace if it has failed. */
  public record State(String state, String workerId, @Nullable String trace) {}

  /** A reply other than success. Its message is the worker's. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }

    /** The HTTP status. */
    public int status() {
      return status;
    }
  }

  public ConnectClient(URI address) {
    this.address = address;
  }

  public URI address() {
    return address;
  }

  /** Creates a connector, or replaces its settings. */
  public void put(String connector, Map<String, String> settings) {
    request("PUT", pathOf(connector) + "/config", settings);
  }

  public void delete(String connector) {
    request("DELETE", pathOf(connector), null);
  }

  /** Asks a connector to shut its tasks down and to keep its settings and offsets. */
  public void stop(String connector) {
    request("PUT", pathOf(connector) + "/stop", null);
  }

  public void resume(String connector) {
    request("PUT", pathOf(connector) + "/resume", null);
  }

  /** Restarts a connector and its tasks, failed or not. */
  public void restart(String connector) {
    request("POST", pathOf(connector) + "/restart?includeTasks=true", null);
  }

  /** The committed offsets: objects with a {@code partition} and an {@code offset}. */
  public List<JsonObject> offsets(String connector) {
    return objects(request("GET", pathOf(connector) + "/offsets", null), "offsets");
  }

  /** The state of a connector, then those of its tasks. Empty until the worker reports any. */
  public List<State> states(String connector) {
    JsonElement status;
    try {
      status = request("GET", pathOf(connector) + "/status", null);
    } catch (Refusal refusal) {
      if (refusal.status() == NOT_FOUND) {
        return List.of();
      }
      throw refusal;
    }
    List<State> states = new ArrayList<>();
    states.add(stateOf(status.getAsJsonObject().getAsJsonObject("connector")));
    objects(status, "tasks").forEach(task -> states.add(stateOf(task)));
    return states;
  }

  /** The stack trace of a connector, or of one of its tasks, that has failed. */
  public Optional<String> failure(String connector) {
    return states(connector).stream()
        .filter(state -> state.state().equals("FAILED"))
        .map(state -> String.valueOf(state.trace()))
        .findFirst();
  }

  /** What the validate API finds wrong with a connector's settings, by setting. */
  public Map<String, List<String>> validate(Map<String, String> settings) {
    String path = "/connector-plugins/" + settings.get("connector.class") + "/config/validate";
    Map<String, String> named = new TreeMap<>(settings);
    named.putIfAbsent("name", "validation");
    Map<String, List<String>> errors = new TreeMap<>();
    for (JsonObject config : objects(request("PUT", path, named), "configs")) {
      if (config.get("value") instanceof JsonObject value) {
        for (JsonElement error : value.getAsJsonArray("errors")) {
          errors
              .computeIfAbsent(value.get("name").getAsString(), name -> new ArrayList<>())
              .add(error.getAsString());
        }
      }
    }
    return errors;
  }

  /**
   * Any request, repeated while the group rebalances.
   *
   * @param body what to send as JSON: maps, lists, strings, numbers or JSON elements
   * @throws Refusal if the reply is not a success
   */
  public JsonElement request(String method, String path, @Nullable Object body) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    HttpResponse<String> reply = send(method, path, body);
    while (reply.statusCode() == CONFLICT && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(REBALANCE_PAUSE.toNanos());
      reply = send(method, path, body);
    }
    if (reply.statusCode() / 100 == 2) {
      return JsonParser.parseString(reply.body());
    }
    String text = reply.body();
    throw new Refusal(
        reply.statusCode(),
        text.startsWith("{")
                && JsonParser.parseString(text).getAsJsonObject().get("message")
                    instanceof JsonPrimitive message
            ? message.getAsString()
            : text);
  }

  boolean isHealthy() {
    try {
      return send("GET", "/health", null).statusCode() == 200;
    } catch (UncheckedIOException notYet) {
      return false;
    }
  }

  private HttpResponse<String> send(String method, String path, @Nullable Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(address.resolve(path))
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .method(
                method,
                body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(GSON.toJson(body)))
            .build();
    try {
      return http.send(request, BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException("The Connect worker at " + address + " does not answer", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for the Connect worker", e);
    }
  }

  private static String pathOf(String connector) {
    return "/connectors/" + URLEncoder.encode(connector, UTF_8).replace("+", "%20");
  }

  private static List<JsonObject> objects(JsonElement parent, String member) {
    return parent.getAsJsonObject().getAsJsonArray(member).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static State stateOf(JsonObject json) {
    return new State(
        json.get("state").getAsString(),
        json.get("worker_id").getAsString(),
        json.get("trace") instanceof JsonPrimitive trace ? trace.getAsString() : null);
  }
}
