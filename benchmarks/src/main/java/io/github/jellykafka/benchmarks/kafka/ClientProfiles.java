package io.github.jellykafka.benchmarks.kafka;

import static io.github.jellykafka.benchmarks.formats.Contender.BATCHES;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.ParsedBatches;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Profile;
import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Profiles of our serde with shared tables: alone, in plain clients and in Streams. */
public final class ClientProfiles {
  private static final int STATEMENTS_EACH = 400_000;
  private static final int CODEC_PASSES = 30;

  private ClientProfiles() {}

  public static Map<String, Profile> take(Setting setting) throws IOException {
    Path folder = setting.folder("profile");
    Testbed testbed = setting.testbed();
    Format format = Formats.ours(testbed.settings(Map.of()));
    List<Dataset> streams =
        setting.datasets().stream()
            .map(it -> it.extendedTo(setting.scaled(STATEMENTS_EACH)))
            .toList();
    Map<String, Profile> profiles = new LinkedHashMap<>();
    for (int size : List.of(10, 100)) {
      addCodec(setting, folder, size, profiles);
    }
    for (int size : List.of(10, 1000)) {
      List<List<RdfBatch>> all = streams.stream().map(stream -> stream.records(size)).toList();
      try (Pipe pipe = new Pipe(testbed, Pipe.BULK, List.of())) {
        List<List<RdfBatch>> parsed =
            streams.stream().map(it -> new ParsedBatches(it).records(size)).toList();
        IntConsumer carry =
            i ->
                pipe.carry(
                    Lane.onBatches(format, Formats.batchReader(testbed.settings(Map.of()))),
                    parsed.get(i),
                    all.get(i));
        Runnable work = () -> IntStream.range(0, all.size()).forEach(carry);
        profiles.put("broker " + size, Profile.of(folder, ".", work));
      }
      try (FilterApplication application =
          new FilterApplication(setting, testbed, BATCHES, format)) {
        Runnable work = () -> all.forEach(application::process);
        profiles.put("Streams " + size, Profile.of(folder, "StreamThread", work));
      }
    }
    return profiles;
  }

  private static void addCodec(
      Setting setting, Path folder, int size, Map<String, Profile> profiles) throws IOException {
    Format format = Formats.ours(Formats.TABLES_IN_MEMORY);
    List<List<RdfBatch>> records = setting.datasets().stream().map(it -> it.records(size)).toList();
    List<List<byte[]>> values = records.stream().map(format::writeAll).toList();
    Runnable encode = () -> records.forEach(format::writeAll);
    Runnable decode = () -> values.forEach(topic -> topic.forEach(format.reader()::read));
    profiles.put("encode " + size, repeated(folder, encode));
    profiles.put("decode " + size, repeated(folder, decode));
  }

  private static Profile repeated(Path folder, Runnable pass) throws IOException {
    return Profile.of(
        folder,
        Thread.currentThread().getName(),
        () -> Collections.nCopies(CODEC_PASSES, pass).forEach(Runnable::run));
  }
}
