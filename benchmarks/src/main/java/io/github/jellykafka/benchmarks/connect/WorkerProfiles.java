package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.report.Profile;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Profiles of a worker that takes a file through a topic into a file. */
public final class WorkerProfiles {
  private static final int STATEMENTS = 2_000_000;
  private static final List<RdfSyntax> SYNTAXES = List.of(RdfSyntax.JELLY, RdfSyntax.NTRIPLES);

  private WorkerProfiles() {}

  public static Map<String, Profile> take(Setting setting) throws IOException {
    InputFiles input = InputFiles.write(setting, setting.datasets(), setting.scaled(STATEMENTS));
    Path recording = setting.folder("profile").resolve("worker.jfr");
    List<Instant> times = new ArrayList<>();
    try (Plant plant = new Plant(setting, List.of(Profile.jvmOption(recording)))) {
      FileJobs jobs = new FileJobs(setting, plant);
      jobs.connect(input, RdfSyntax.JELLY, FileJobs.Variant.PLAIN);
      times.add(Instant.now());
      for (RdfSyntax syntax : SYNTAXES) {
        jobs.connect(input, syntax, FileJobs.Variant.PLAIN);
        times.add(Instant.now());
      }
    }
    Map<String, Profile> profiles = new LinkedHashMap<>();
    for (int i = 0; i < SYNTAXES.size(); i++) {
      profiles.put(
          "Connect " + SYNTAXES.get(i).extension(),
          Profile.read(recording, ".", times.get(i), times.get(i + 1)));
    }
    return profiles;
  }
}
