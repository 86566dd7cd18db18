package io.github.jellykafka.it.install;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.PropertiesFiles;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Project;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every file in {@code config/} is valid, and has no setting that would be silently ignored. */
class ConfigExamplesIT {
  private static final Path CONFIG = Project.root().resolve("config");
  private static final Pattern EXAMPLE_PATH = Pattern.compile("/var/lib/[\\w/.-]+");

  @TempDir Path folder;

  static Stream<String> files() {
    return Arrays.stream(CONFIG.toFile().list())
        .filter(name -> name.matches(".*\\.(properties|json)"));
  }

  @ParameterizedTest
  @MethodSource("files")
  void isValid(String name) throws IOException {
    Map<String, String> settings = read(name);
    Set<String> rest = new HashSet<>(settings.keySet());
    rest.removeAll(checkSection(settings, "value.converter.", converterDefinition()));

    if (settings.containsKey("connector.class")) {
      rest.removeAll(checkSection(settings, "producer.override.", ProducerConfig.configDef()));
      rest.removeAll(checkSection(settings, "consumer.override.", ConsumerConfig.configDef()));
      ConnectClient worker = Cluster.worker().client();
      assertThat(worker.validate(settings)).isEmpty();
      rest.removeIf(key -> key.startsWith("topic.creation."));
      assertThat(rest).isSubsetOf(knownSettings(worker, settings));
    } else {
      checkSection(settings, "producer.", ProducerConfig.configDef());
      checkSection(settings, "consumer.", ConsumerConfig.configDef());
      // Every worker of the tests and of the command starts from one of these.
      assertThat(Stream.of(Worker.Mode.values()).map(mode -> mode.exampleSettings().keySet()))
          .contains(settings.keySet());
    }
  }

  /** The example, with its broker and paths moved to this test's own. */
  private Map<String, String> read(String name) throws IOException {
    String text = Files.readString(CONFIG.resolve(name));
    for (Matcher path = EXAMPLE_PATH.matcher(text); path.find(); ) {
      Files.createDirectories(Path.of(folder + path.group()));
    }
    text =
        EXAMPLE_PATH
            .matcher(text)
            .replaceAll(Matcher.quoteReplacement(folder.toString()) + "$0")
            .replace("localhost:9092", Cluster.broker().bootstrapServers());
    if (name.endsWith(".properties")) {
      Properties properties = new Properties();
      properties.load(new StringReader(text));
      return PropertiesFiles.toMap(properties);
    }
    JsonObject request = JsonParser.parseString(text).getAsJsonObject();
    Map<String, String> settings = new HashMap<>(Map.of("name", request.get("name").getAsString()));
    request.getAsJsonObject("config").asMap().forEach((k, v) -> settings.put(k, v.getAsString()));
    return settings;
  }

  /** Checks the settings below a prefix, and returns their full keys. */
  private static List<String> checkSection(
      Map<String, String> settings, String prefix, ConfigDef definition) {
    List<String> keys = settings.keySet().stream().filter(key -> key.startsWith(prefix)).toList();
    for (String key : keys) {
      String name = key.substring(prefix.length());
      assertThat(definition.names()).as(key).contains(name);
      assertThat(definition.validateAll(Map.of(name, settings.get(key))).get(name).errorMessages())
          .as(key)
          .isEmpty();
    }
    return keys;
  }

  private static ConfigDef converterDefinition() {
    return new ConfigDef(new JellyConverter().config())
        .define(ProducerConfig.configDef().configKeys().get("bootstrap.servers"));
  }

  private static Set<String> knownSettings(ConnectClient worker, Map<String, String> settings) {
    String path = "/connector-plugins/" + settings.get("connector.class") + "/config/validate";
    return worker
        .request("PUT", path, settings)
        .getAsJsonObject()
        .getAsJsonArray("configs")
        .asList()
        .stream()
        .map(config -> config.getAsJsonObject().get("definition"))
        .filter(definition -> definition.isJsonObject())
        .map(definition -> definition.getAsJsonObject().get("name").getAsString())
        .collect(toSet());
  }
}
