package io.github.jellykafka.benchmarks;

import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import io.github.jellykafka.benchmarks.kafka.Testbed;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.cli.embedded.Installation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** What every suite is given. */
public final class Setting implements AutoCloseable {
  /** Statements per record. */
  public static final List<Integer> SIZES = List.of(10, 100, 1000);

  private final List<Path> files;
  private final List<Dataset> datasets;
  private final double scale;
  private final double effort;
  private final Path checkout;
  private final Path scratch = Files.createTempDirectory("jelly-kafka-benchmark");
  private final List<Path> folders = new ArrayList<>();
  private final PeerTuning fastestPeer = PeerTuning.fastest();
  private volatile @Nullable Testbed testbed;
  private @Nullable Release release;

  Setting(List<Path> files, List<Dataset> datasets, double scale, double effort, Path checkout)
      throws IOException {
    this.files = files;
    this.datasets = datasets;
    this.scale = scale;
    this.effort = effort;
    this.checkout = checkout;
  }

  /** The files that the datasets were read from. */
  public List<Path> files() {
    return files;
  }

  public List<Dataset> datasets() {
    return datasets;
  }

  public List<String> datasetNames() {
    return datasets.stream().map(Dataset::name).toList();
  }

  /** A length in statements or messages, scaled. */
  public int scaled(int usual) {
    return (int) Math.max(1, Math.round(usual * scale));
  }

  /** A number of rounds, for the effort asked. */
  public int rounds(int usual) {
    return (int) Math.max(1, Math.round(usual * effort));
  }

  /** The built project. */
  public Path checkout() {
    return checkout;
  }

  /** Jelly-JVM's fastest table sizes, which are tried once for all suites. */
  public PeerTuning fastestPeer() {
    return fastestPeer;
  }

  /** The broker that the suites share. It starts on first use. */
  public Testbed testbed() {
    Testbed started = testbed;
    if (started == null) {
      started = Testbed.start(Installation.at(checkout), scratch.resolve("broker"));
      testbed = started;
    }
    return started;
  }

  /** The earlier version, which is built on first use. If it cannot be, the report says why. */
  public Optional<Release> release(Report report) {
    try {
      if (release == null) {
        release = Release.build(checkout);
      }
      return Optional.of(release);
    } catch (IOException e) {
      report.note(
          "The rows of %s are left out. It is built from the whole git history, with git, tar and Maven, and %s"
              .formatted(Release.NAME, e.getMessage()));
      return Optional.empty();
    }
  }

  /** A new folder, which is deleted when the suite ends. */
  public Path folder(String purpose) throws IOException {
    Path folder = Files.createTempDirectory(scratch, purpose);
    folders.add(folder);
    return folder;
  }

  /** Moves the input to the old generation, or timed collections would copy it again and again. */
  public void settle() {
    System.gc();
  }

  /** This JVM's options, which every other JVM that is measured gets too. */
  public static List<String> jvmOptions() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }

  /** The contenders in their order for a round. It shifts, so that none always goes first. */
  public static <T> List<T> inTurn(List<T> contenders, int round) {
    List<T> order = new ArrayList<>(contenders);
    Collections.rotate(order, -round);
    return order;
  }

  void endSuite() throws IOException {
    for (Path folder : folders) {
      PathUtils.deleteDirectory(folder);
    }
    folders.clear();
  }

  /** Ends the broker and deletes every file. It may be called again, and from any thread. */
  @Override
  public synchronized void close() {
    Testbed started = testbed;
    if (started != null) {
      started.close();
    }
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
