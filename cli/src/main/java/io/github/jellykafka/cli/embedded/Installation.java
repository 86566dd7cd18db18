package io.github.jellykafka.cli.embedded;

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

  /** The parts as a build leaves them in a checkout. */
  public static Installation inCheckout(Path root) {
    return new Installation(
        root.resolve("cli/kafka/target/libs"), root.resolve("src/target/plugins"), List.of());
  }

  /** The parts as the command's archive holds them. */
  public static Installation inArchive(Path root) {
    return new Installation(root.resolve("kafka"), root.resolve("plugins"), List.of());
  }

  /** The same parts, with these options for a worker's JVM. */
  public Installation withWorkerJvmOptions(List<String> options) {
    return new Installation(kafkaLibs, pluginPath, options);
  }
}
