package io.github.jellykafka.benchmarks.report;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Where running Java code spends its time, by stage, from the samples of a flight recording. */
public record Profile(List<String> stages) {
  private static final String SAMPLE = "jdk.ExecutionSample";
  private static final Duration PERIOD = Duration.ofMillis(2);
  private static final String OTHER = "Other";

  /** A sample belongs to the first stage that any of its frames matches. */
  private static final List<Stage> STAGES =
      List.of(
          new Stage("Learning tables", "\\.(PartitionState\\.learn|TableLearner\\.)"),
          new Stage("Making Jena nodes", "\\.(NodeMaker|NodeFactory)\\."),
          new Stage("Packing Jena nodes", "\\.NodePacker\\."),
          new Stage("Encoding: finding and adding terms", "\\.TermCoder\\."),
          new Stage(
              "Encoding: the rest", "jellykafka\\.(serde\\.JellySerializer|codec\\.JellyWriter)"),
          new Stage("Decoding: making and checking terms", "\\.TermResolver\\."),
          new Stage(
              "Decoding: the rest", "jellykafka\\.(serde\\.JellyDeserializer|codec\\.JellyReader)"),
          new Stage("Cutting records", "jellykafka\\.rdf\\.BatchCutter"),
          new Stage("Writing text", "jellykafka\\.rdf\\.RdfOutput"),
          new Stage("Parsing text", "jellykafka\\.rdf\\."),
          new Stage("The topology's filter", "\\.Types\\.dropFromBatch"),
          new Stage("Kafka's clients, Streams, Connect", "org\\.apache\\.kafka\\."));

  private record Stage(String name, Pattern frame) {
    Stage(String name, String frame) {
      this(name, Pattern.compile(frame));
    }
  }

  /** A row for each stage. */
  public static List<String> rows() {
    return Stream.concat(STAGES.stream().map(Stage::name), Stream.of(OTHER)).toList();
  }

  /** The option with which another JVM records into this file until it is stopped. */
  public static String jvmOption(Path file) {
    return "-XX:StartFlightRecording=settings=profile,filename=" + file;
  }

  /** Profiles the threads of this JVM with matching names while some work runs. */
  public static Profile of(Path folder, String threads, Runnable work) throws IOException {
    Path file = folder.resolve("profile.jfr");
    Instant start = Instant.now();
    try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
      recording.enable(SAMPLE).withPeriod(PERIOD);
      recording.start();
      work.run();
      recording.dump(file);
    }
    return read(file, threads, start, Instant.now());
  }

  /** The samples of matching threads in a span of time, without those of the benchmark's checks. */
  public static Profile read(Path file, String threads, Instant from, Instant to)
      throws IOException {
    Predicate<String> wanted = Pattern.compile(threads).asPredicate();
    return new Profile(
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getEventType().getName().equals(SAMPLE))
            .filter(
                event -> event.getStartTime().isAfter(from) && event.getStartTime().isBefore(to))
            .filter(event -> wanted.test(event.getThread("sampledThread").getJavaName()))
            .map(Profile::frames)
            .filter(frames -> !frames.contains(".Tap.check") && !frames.contains("jdk.jfr."))
            .map(Profile::stageOf)
            .toList());
  }

  /** The percentage of the samples in a stage; NaN if there are none. */
  public double percentage(Object stage) {
    int samples = Collections.frequency(stages, stage);
    return samples == 0 ? Double.NaN : 100.0 * samples / stages.size();
  }

  private static String frames(RecordedEvent sample) {
    return sample.getStackTrace().getFrames().stream()
        .map(RecordedFrame::getMethod)
        .map(method -> method.getType().getName() + "." + method.getName())
        .collect(Collectors.joining("\n"));
  }

  private static String stageOf(String frames) {
    return STAGES.stream()
        .filter(stage -> stage.frame().matcher(frames).find())
        .map(Stage::name)
        .findFirst()
        .orElse(OTHER);
  }
}
