package io.github.jellykafka.it.gateway;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The outside servers and clients of these tests. */
final class Programs {
  private Programs() {}

  /** Starts a server, and waits until its port on loopback is open. */
  static Program serve(int port, Path folder, Object... command) {
    Program server = Program.start(folder, Map.of(), command);
    Cluster.await()
        .pollInterval(Duration.ofMillis(20))
        .ignoreExceptionsInstanceOf(IOException.class)
        .failFast("It has ended; see " + server.errFile(), () -> !server.process().isAlive())
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    return server;
  }

  /** The outcomes of gRPC requests, as gateway/client.py describes both. */
  static List<JsonObject> grpc(int port, List<Map<String, ?>> requests) {
    Path script = Project.root().resolve("integration-tests/src/test/resources/gateway/client.py");
    String output =
        Program.run(Project.root(), Project.python(), script, port, new Gson().toJson(requests))
            .succeeded()
            .out();
    return JsonParser.parseString(output).getAsJsonArray().asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }
}
