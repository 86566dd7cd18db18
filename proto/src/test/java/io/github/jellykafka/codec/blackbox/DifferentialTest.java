package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The codec against classes generated from the schema, and a plain reader built on them. */
class DifferentialTest {
  @Test
  void theModelReadsWhatTheCodecWrites() {
    Seeds.forEach(
        300,
        random -> {
          JellyOptions options = RandomRdf.options(random);
          List<RdfBatch> batches = new RandomRdf(random, options).batches(3, 200);

          List<RdfStreamFrame> frames = Frames.parse(Frames.write(options, batches));

          assertSameStatements(Terms.joined(batches), ModelStream.read(frames));
          // Text format shows an unknown field by its number.
          assertThat(TextFormat.printer().printToString(frames.get(0)).lines())
              .noneMatch(line -> Character.isDigit(line.strip().charAt(0)));
        });
  }

  @Test
  void theModelReadsKeyFramesAloneAndDependentFramesAfterTheirTables() {
    Seeds.forEach(
        150,
        random -> {
          JellyOptions options = RandomRdf.columnOptions(random);
          RandomRdf rdf = new RandomRdf(random, options.withTables(128, 0, 256));
          SharedTables tables = TableLearner.learn(rdf.batches(8, 40), options);
          RdfStreamFrame stored = RdfStreamFrame.parseFrom(tables.toBytes());
          assertThat(stored.toByteArray()).isEqualTo(tables.toBytes());

          for (RdfBatch batch : rdf.batches(6, 16)) {
            boolean key = random.nextBoolean();
            byte[] record =
                new RecordEncoder(options).encode(batch, new StoredTables(tables, 0), key);
            if (record != null) {
              RdfStreamFrame parsed = RdfStreamFrame.parseFrom(record);
              assertSameStatements(
                  batch, ModelStream.read(key ? List.of(parsed) : List.of(stored, parsed)));
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void readsFramesWith(Scrambler.Liberty liberty) {
    Seeds.forEach(60, random -> checkScrambled(random, Set.of(liberty)));
  }

  @Test
  void readsFramesThatTakeEveryLibertyAtOnce() {
    Seeds.forEach(200, random -> checkScrambled(random, Set.of(Scrambler.Liberty.values())));
  }

  @Test
  void readsScrambledRecordsAgainstSharedTables() {
    Seeds.forEach(
        100,
        random -> {
          JellyOptions options = JellyOptions.columns();
          RandomRdf rdf = new RandomRdf(random, options);
          SharedTables tables = TableLearner.learn(rdf.batches(8, 40), options);
          Scrambler scrambler = new Scrambler(random, Set.of(Scrambler.Liberty.values()));
          KnownTables known =
              new KnownTables(scrambler.write(RdfStreamFrame.parseFrom(tables.toBytes())));
          RdfBatch batch = rdf.next(30);
          byte[] record =
              new RecordEncoder(options)
                  .encode(batch, new StoredTables(tables, 7), random.nextBoolean());

          byte[] scrambled = scrambler.write(RdfStreamFrame.parseFrom(record));

          assertSameStatements(
              batch, new RecordDecoder().decode(delimited(new byte[0], scrambled), known));
        });
  }

  /** Most such frames break a rule, and the rest mean other statements. Both must agree which. */
  @Test
  void agreesWithTheModelOnFramesWithOneFieldChanged() {
    int[] verdicts = new int[2];
    Seeds.forEach(
        400,
        random -> {
          List<RdfStreamFrame> sound = FuzzSeeds.stream(random);
          for (int i = 0; i < 25; i++) {
            List<RdfStreamFrame> frames = new ArrayList<>(sound);
            int index = random.nextInt(frames.size());
            frames.set(index, (RdfStreamFrame) changed(frames.get(index), random));
            verdicts[checkAgreement(frames) ? 1 : 0]++;
          }
        });
    assertThat(verdicts[0]).as("refused").isGreaterThan(1000);
    assertThat(verdicts[1]).as("read").isGreaterThan(1000);
  }

  private static boolean checkAgreement(List<RdfStreamFrame> frames) throws IOException {
    byte[] file = delimited(frames.stream().map(Message::toByteArray).toList());
    RdfBatch expected;
    try {
      expected = ModelStream.read(frames);
    } catch (ModelStream.Invalid e) {
      Frames.assertRefused(() -> Frames.read(file), "");
      return false;
    }
    RdfBatch actual;
    try {
      actual = Frames.readAll(file);
    } catch (JellyException e) {
      // The model looks only at the language tags that a literal uses.
      assertThat(e).hasMessageFindingMatch("language tag is|direction");
      return false;
    }
    assertSameStatements(renamed(expected.quads()), renamed(actual.quads()));
    assertEquals(expected.prefixes(), actual.prefixes());
    return true;
  }

  private static Message changed(Message message, Random random) {
    List<FieldDescriptor> fields = new ArrayList<>(message.getAllFields().keySet());
    if (fields.isEmpty() || random.nextInt(6) == 0) {
      fields = message.getDescriptorForType().getFields();
    }
    if (fields.isEmpty()) {
      return message;
    }
    FieldDescriptor field = fields.get(random.nextInt(fields.size()));
    Message.Builder builder = message.toBuilder();
    if (!field.isRepeated()) {
      return random.nextInt(8) == 0
          ? builder.clearField(field).build()
          : builder.setField(field, changed(field, message.getField(field), random)).build();
    }
    List<Object> items = new ArrayList<>((List<?>) message.getField(field));
    if (items.isEmpty()) {
      return field.isPacked() ? builder.addRepeatedField(field, 1).build() : message;
    }
    int index = random.nextInt(items.size());
    switch (random.nextInt(8)) {
      case 0 -> items.remove(index);
      case 1 -> items.add(random.nextInt(items.size()), items.get(index));
      default -> items.set(index, changed(field, items.get(index), random));
    }
    return builder.setField(field, items).build();
  }

  private static Object changed(FieldDescriptor field, Object value, Random random) {
    return switch (field.getJavaType()) {
      case MESSAGE -> changed((Message) value, random);
      case STRING -> RandomRdf.pick(random, "", "other");
      case BOOLEAN -> !(Boolean) value;
      case ENUM -> field.getEnumType().findValueByNumberCreatingIfUnknown(random.nextInt(5));
      case BYTE_STRING -> {
        byte[] bytes = ((ByteString) value).toByteArray();
        bytes = Arrays.copyOf(bytes, Math.max(1, bytes.length + random.nextInt(3) - 1));
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        yield ByteString.copyFrom(bytes);
      }
      default -> {
        int number = (Integer) value;
        yield RandomRdf.pick(random, 0, number + 1, number - 1, number ^ 16, number + 32, -1);
      }
    };
  }

  private static void checkScrambled(Random random, Set<Scrambler.Liberty> liberties)
      throws IOException {
    JellyOptions options = RandomRdf.options(random);
    List<RdfBatch> batches = new RandomRdf(random, options).batches(2, 40);
    Scrambler scrambler = new Scrambler(random, liberties);
    FrameDecoder decoder = new FrameDecoder("");
    List<RdfBatch> read = new ArrayList<>();
    List<RdfStreamFrame> parsed = new ArrayList<>();

    for (RdfStreamFrame frame : Frames.parse(Frames.write(options, batches))) {
      byte[] scrambled = scrambler.write(frame);
      parsed.add(RdfStreamFrame.parseFrom(scrambled));
      read.add(decoder.decode(scrambled));
    }

    assertSameStatements(Terms.joined(batches), ModelStream.read(parsed));
    assertSameStatements(Terms.joined(batches), Terms.joined(read));
    assertEquals(options, decoder.options());
  }
}
