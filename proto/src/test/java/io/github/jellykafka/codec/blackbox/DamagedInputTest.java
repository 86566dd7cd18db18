package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The fuzz target's checks, on seeded damage. */
class DamagedInputTest {
  @Test
  void theSeedsAreSound() throws IOException {
    KnownTables known = new KnownTables(FuzzSeeds.TABLES.toBytes());
    Set<RecordKind> kinds = new HashSet<>();
    RecordDecoder decoder = new RecordDecoder();
    for (byte[] seed : FuzzSeeds.all()) {
      decoder.decode(seed, known);
      kinds.add(decoder.lastKind());
      DecoderFuzzer.fuzzerTestOneInput(seed);
    }
    assertThat(kinds)
        .containsOnly(RecordKind.STANDALONE, RecordKind.KEY_FRAME, RecordKind.DEPENDENT);
    assertThat(FuzzSeeds.TABLES.names()).isNotEmpty();
  }

  @Test
  void damagedBytesAreRefusedOrReadAsTheModelReadsThem() throws IOException {
    List<byte[]> seeds = FuzzSeeds.all();
    Seeds.forEach(
        6_000,
        random -> {
          byte[] input = seeds.get(random.nextInt(seeds.size()));
          for (int i = random.nextInt(3); i >= 0 && input.length > 0; i--) {
            input = damaged(input, random);
          }
          DecoderFuzzer.fuzzerTestOneInput(input);
        });
  }

  @Test
  void aFileThatEndsInsideAFrameIsRefused() {
    Seeds.forEach(
        20,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          RdfBatch batch = new RandomRdf(random, options).next(6);
          byte[] file = delimited(new FrameEncoder(options).encode(batch).get(0));
          for (int length = 1; length < file.length; length++) {
            byte[] start = Arrays.copyOf(file, length);
            Frames.assertRefused(() -> Frames.read(start), "");
            Frames.assertRefused(() -> new RecordDecoder().decode(start), "");
          }
        });
  }

  private static byte[] damaged(byte[] input, Random random) {
    int at = random.nextInt(input.length);
    byte[] before = Arrays.copyOf(input, at);
    byte[] after = Arrays.copyOfRange(input, at + 1, input.length);
    return switch (random.nextInt(8)) {
      case 0 -> before;
      case 1 -> Frames.concat(before, after);
      case 2 -> Frames.concat(before, Frames.varint(random.nextLong()), after);
      case 3 -> Frames.concat(before, new byte[] {(byte) random.nextInt(256)}, after);
      default ->
          Frames.concat(before, new byte[] {(byte) (input[at] ^ (1 << random.nextInt(8)))}, after);
    };
  }
}
