package io.github.jellykafka.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.console.RdfFormatter;
import io.github.jellykafka.console.RdfReader;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.jena.riot.Lang;
import org.junit.jupiter.api.Test;

/** Kafka's own console tools, with the plugin's jars on their class path. */
class ConsoleToolsIT {
  private final String topic = Topics.shared().create("console", 1);

  @Test
  void whatIsTypedIsSentAtOnceAndPrintedAgain() throws IOException {
    String typed = "PREFIX : <https://example.org/>\n_:b :says \"żółw\"@pl .\n";
    String more = ":s :knows _:b .\n";
    try (Program producer = producer("turtle")) {
      type(producer, typed + "\n");
      Cluster.await().until(() -> !Topics.shared().read(topic).isEmpty());
      type(producer, more);
      producer.await().succeeded();
    }

    List<String> options =
        List.of("--from-beginning", "--max-messages=2", "--formatter-property=print.position=true");
    try (Program consumer =
        tool("consumer.ConsoleConsumer", "--formatter", RdfFormatter.class.getName(), options)) {
      String printed = consumer.await().succeeded().out();

      assertThat(printed).contains("# partition 0, offset 1");
      Rdf.assertIsomorphic(Rdf.parse(typed + more, Lang.TURTLE), Rdf.parse(printed, Lang.NQUADS));
    }
  }

  @Test
  void aSyntaxErrorEndsTheProducer() throws IOException {
    try (Program producer = producer("ntriples")) {
      type(producer, "\n<a:s> oops\n");

      Program.Result result = producer.await();

      assertThat(result.exitCode()).isNotZero();
      assertThat(result.err()).contains("standard input: line 2");
    }
  }

  private Program producer(String format) {
    return tool(
        "ConsoleProducer",
        List.of("--line-reader", RdfReader.class.getName(), "--reader-property=format=" + format));
  }

  private Program tool(String name, Object... arguments) {
    Path plugin = Cluster.installation().pluginPath().resolve(Project.pluginName());
    String toolsJar =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(jar -> jar.matches(".*kafka-tools-[\\d.]+jar"))
            .findFirst()
            .orElseThrow();
    // In the order of Kafka's scripts: CLASSPATH, then Kafka's own jars.
    String classPath =
        String.join(
            File.pathSeparator,
            ChildJvm.jarsIn(plugin.resolve("lib")),
            ChildJvm.jarsIn(Cluster.installation().kafkaLibs()),
            toolsJar);
    return Program.start(
        Project.root(),
        Map.of(),
        Program.java(),
        ChildJvm.LIGHT,
        List.of("-cp", classPath, "org.apache.kafka.tools." + name),
        JellyKafka.on(topic),
        Program.words(arguments));
  }

  private static void type(Program program, String text) throws IOException {
    program.process().getOutputStream().write(text.getBytes(UTF_8));
    program.process().getOutputStream().flush();
  }
}
