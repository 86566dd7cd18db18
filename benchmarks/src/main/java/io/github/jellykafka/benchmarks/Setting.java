package io.github.jellykafka.benchmarks;

import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What every suite is given.
 *
 * @param files the files that the datasets were read from
 * @param scale what the lengths of made-up streams and files are multiplied by
 * @param effort what the numbers of rounds are multiplied by
 * @param checkout the built project
 * @param scratch a folder that is deleted after the run
 * @param fastestPeer Jelly-JVM's table sizes, which are tried once for all suites
 */
public record Setting(
    List<Path> files,
    List<Dataset> datasets,
    double scale,
    double effort,
    Path checkout,
    Path scratch,
    PeerTuning fastestPeer) {
  /** Statements per record. */
  public static final List<Integer> SIZES = List.of(10, 100, 1000);

  /** A length in statements or messages, scaled. */
  public int scaled(int usual) {
    return (int) Math.max(1, Math.round(usual * scale));
  }

  /** A number of rounds, for the effort asked. */
  public int rounds(int usual) {
    return (int) Math.max(1, Math.round(usual * effort));
  }

  public List<String> datasetNames() {
    return datasets.stream().map(Dataset::name).toList();
  }

  /** A new folder within the scratch folder. */
  public Path folder(String purpose) throws IOException {
    return Files.createTempDirectory(scratch, purpose);
  }

  /** This JVM's options, which every other JVM that is measured gets too. */
  public static List<String> jvmOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }

  /** The contenders in their order for a round. It shifts, so that none always follows another. */
  public static <T> List<T> inTurn(List<T> contenders, int round) {
    List<T> order = new ArrayList<>(contenders);
    Collections.rotate(order, -round);
    return order;
  }
}
