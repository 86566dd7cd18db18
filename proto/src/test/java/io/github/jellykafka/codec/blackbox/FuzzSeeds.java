package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;

import com.google.protobuf.Message;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfStreamFrame;
import io.github.jellykafka.proto.RdfStreamOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Small, sound inputs of every kind, from which damaged ones are made. */
public final class FuzzSeeds {
  private static final long SHARED_SEED = 5;
  private static final JellyOptions SHARED_OPTIONS = JellyOptions.columns().withTables(128, 16, 64);

  /** The tables that the seeds' key frames and dependent frames refer to. */
  static final SharedTables TABLES =
      TableLearner.learn(sharedRdf().batches(20, 40), SHARED_OPTIONS);

  private FuzzSeeds() {}

  /** Writes the seeds into the folder that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    List<byte[]> seeds = all();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(folder.resolve("seed-" + i), seeds.get(i));
    }
  }

  static List<byte[]> all() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    seeds.add(TABLES.toBytes());
    RecordEncoder encoder = new RecordEncoder(SHARED_OPTIONS);
    StoredTables stored = new StoredTables(TABLES, 3);
    for (RdfBatch batch : sharedRdf().batches(20, 10)) {
      seeds.add(encoder.encode(batch));
      seeds.add(encoder.encode(batch, stored, false));
    }
    seeds.add(encoder.encode(sharedRdf().next(10), stored, true));
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      List<byte[]> frames = stream(random).stream().map(Message::toByteArray).toList();
      seeds.add(i % 3 == 0 ? frames.get(0) : delimited(frames));
    }
    return seeds;
  }

  /** A short stream in any layout. Some are grouped or MESSAGES, which the codec never writes. */
  static List<RdfStreamFrame> stream(Random random) throws IOException {
    JellyOptions options = RandomRdf.options(random);
    List<RdfBatch> batches = new RandomRdf(random, options).batches(2, 10);
    List<RdfStreamFrame> frames = Frames.parse(Frames.write(options, batches));
    if (random.nextInt(3) == 0) {
      frames.replaceAll(frame -> grouped(frame.toBuilder(), random));
    }
    return frames;
  }

  private static RdfStreamFrame grouped(RdfStreamFrame.Builder frame, Random random) {
    if (frame.hasColumns()) {
      frame.getRowsBuilder(0).getOptionsBuilder().setStreamTypeValue(1);
      frame
          .getColumnsBuilder()
          .addMessageLengths(random.nextInt(frame.getColumns().getRowCount() + 1));
    } else if (frame.getRowsCount() > 0 && frame.getRows(0).hasOptions()) {
      RdfStreamOptions.Builder options = frame.getRowsBuilder(0).getOptionsBuilder();
      options.setLogicalTypeValue(options.getLogicalTypeValue() + 2);
    }
    return frame.build();
  }

  private static RandomRdf sharedRdf() {
    return new RandomRdf(new Random(SHARED_SEED), SHARED_OPTIONS);
  }
}
