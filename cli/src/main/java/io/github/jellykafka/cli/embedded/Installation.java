package io.github.jellykafka.cli.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the embedded servers run.
 *
 * @param kafkaLibs a folder of Kafka's own jars, the whole class path of brokers and workers
 * @param pluginPath the folder that holds the unpacked plugin archive
 * @param workerJvmOptions options for the JVM of a worker
 */
public record Installation(Path kafkaLibs, Path pluginPath, List<String> workerJvmOptions) {

  /** The parts in a checkout that has been built, or in the command's unpacked archive. */
  public static Installation at(Path home) {
    return Files.exists(home.resolve("pom.xml"))
        ? new Installation(
            home.resolve("cli/kafka/target/libs"), home.resolve("src/target/plugins"), List.of())
        : new Installation(home.resolve("kafka"), home.resolve("plugins"), List.of());
  }

  /** The same parts, with these options for a worker's JVM. */
  public Installation withWorkerJvmOptions(List<String> options) {
    return new Installation(kafkaLibs, pluginPath, options);
  }
}
