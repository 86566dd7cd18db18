package io.github.jellykafka.benchmarks.codec;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Corpus;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.formats.JellyJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Self-contained records under JMH, each library in a JVM of its own. An iteration is one pass over
 * one dataset at one record size, and takes the next such case in turn: a fork for each case would
 * spend nearly all its time starting.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the fields and calls the set-up methods.
public class RecordBenchmark {
  @Param({"STANDALONE", "PER_RECORD"})
  public Contender contender;

  /** The RDF files, separated as in a class path. */
  @Param("")
  public String files;

  /** The most to take from each file. */
  @Param("50000")
  public int statements;

  /** Jelly-JVM's name, prefix and datatype table sizes for each case, separated by spaces. */
  @Param("")
  public String peerTables;

  private final List<Recording> cases = new ArrayList<>();
  private int iteration;
  private Recording current;
  private Format.Writer writer;
  private Format.Reader reader;

  /** Records the cases: every size of the first file, then of the second, and so on. */
  @Setup(Level.Trial)
  public void load() throws IOException {
    Iterator<Integer> tables =
        Pattern.compile(" ").splitAsStream(peerTables).map(Integer::valueOf).iterator();
    for (String file : Pattern.compile(File.pathSeparator).splitAsStream(files).toList()) {
      Dataset dataset = Corpus.read(Path.of(file), statements);
      boolean quads = dataset.hasNamedGraphs();
      for (int size : Setting.SIZES) {
        JellyJvm peer =
            new JellyJvm(false, quads, size, tables.next(), tables.next(), tables.next());
        Format format = contender == Contender.PER_RECORD ? peer.format() : Formats.ours(Map.of());
        cases.add(Recording.of(contender, format, dataset.records(size)));
      }
    }
    System.gc();
  }

  @Setup(Level.Iteration)
  public void nextCase() {
    current = cases.get(iteration++ % cases.size());
    writer = current.format().writer();
    reader = current.format().reader();
  }

  @Benchmark
  public void encode() {
    current.encode(writer);
  }

  @Benchmark
  public void decode() {
    current.decode(reader);
  }
}
