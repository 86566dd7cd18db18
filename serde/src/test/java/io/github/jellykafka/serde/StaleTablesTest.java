package io.github.jellykafka.serde;

import static io.github.jellykafka.codec.internal.records.RecordKind.DEPENDENT;
import static io.github.jellykafka.codec.internal.records.RecordKind.KEY_FRAME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Key frames stop carrying an IRI that the topic no longer uses, so that retention removes it. */
class StaleTablesTest {
  /** The promised 524,288, and what four partitions may not have counted yet. */
  private static final int LONGEST_STATEMENTS = 530_000;

  private static final int SIZE = 20;
  private static final Pattern PERSON = Pattern.compile("person-(\\d+)-");

  private final Rig rig = new Rig();
  private final JellySerializer writer = rig.writer();
  private int serial;

  @Test
  void aSetIsRetiredThoughItStillFitsTheStream() {
    assertThat(peopleInKeyFrames(send(0, 500, 1))).containsOnly(1);
    send(0, LONGEST_STATEMENTS / SIZE, -1);

    List<byte[]> later = send(0, 10_000, -1);
    assertThat(later).anyMatch(record -> kind(record) == KEY_FRAME);
    assertThat(peopleInKeyFrames(later)).isEmpty();
  }

  @Test
  void aStreamThatThenStaysSteadyKeepsItsSet() {
    send(0, 500, 1);
    send(0, LONGEST_STATEMENTS / SIZE, -1);
    int sets = rig.stored.size();

    assertThat(send(0, 60_000, -1)).allMatch(record -> RecordInfo.of(record).reference() != null);
    assertThat(rig.stored).hasSize(sets);
  }

  @Test
  void aSlowStreamForgetsWithinADay() {
    send(0, 500, 1);
    for (int hour = 0; hour < 24; hour++) {
      send(0, 5, -1);
      rig.millis += Duration.ofHours(1).toMillis();
    }

    List<byte[]> later = send(1, 500, -1);
    assertThat(later).anyMatch(record -> kind(record) == KEY_FRAME);
    assertThat(peopleInKeyFrames(later)).isEmpty();
  }

  @ParameterizedTest(name = "after {0} records")
  @ValueSource(ints = {20, 500})
  void aWriterThatWasIdleForDaysForgetsItsTablesAndItsSample(int records) {
    send(0, records, 1);
    rig.millis += Duration.ofDays(3).toMillis();

    List<byte[]> later = send(0, 2_000, -1);
    later.addAll(send(1, 500, -1));
    assertThat(peopleInKeyFrames(later)).isEmpty();
    assertThat(kind(later.get(1_999))).isEqualTo(DEPENDENT);
  }

  @Test
  void tablesThatWaitLongForTheStoreAreUsedWithoutWhatWentStaleMeanwhile() {
    rig.slow = true;
    send(0, 500, 1);
    send(0, 2 * LONGEST_STATEMENTS / SIZE, -1);

    rig.acknowledge();
    List<byte[]> later = send(0, 10, -1);
    rig.acknowledge();
    later.addAll(send(0, 10, -1));
    assertThat(peopleInKeyFrames(later)).isEmpty();
    assertThat(kind(later.get(19))).isEqualTo(DEPENDENT);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void noKeyFrameEverCarriesAnIriLongAfterItsLastUse(long seed) {
    Random random = new Random(seed);
    JellyDeserializer reader = rig.reader();
    rig.slow = true;
    int[] people = {0, 1, 2, 3};
    int nextPerson = people.length;
    Map<Integer, Integer> lastUse = new HashMap<>();
    int dependent = 0;
    int records = 120_000;
    for (int i = 0; i < records; i++) {
      rig.millis += 10;
      if (random.nextInt(300) == 0) {
        rig.acknowledge();
      }
      if (random.nextInt(rig.down ? 2_000 : 30_000) == 0) {
        rig.down = !rig.down;
      }
      int partition = random.nextInt(people.length);
      if (random.nextInt(5_000) == 0) {
        people[partition] = nextPerson++;
      }
      RdfBatch batch = batch(people[partition] % 3, people[partition]);
      lastUse.put(people[partition], i);
      byte[] record = writer.serialize(new TopicPartition("t", partition), batch);
      for (int person : peopleInKeyFrames(List.of(record))) {
        assertThat((i - lastUse.get(person)) * SIZE).isLessThan(LONGEST_STATEMENTS);
      }
      assertThat(reader.deserialize("t", record).equals(batch)).isTrue();
      dependent += kind(record) == DEPENDENT ? 1 : 0;
    }
    assertThat(dependent).isGreaterThan(records * 3 / 4);
  }

  private List<byte[]> send(int partition, int records, int person) {
    TopicPartition to = new TopicPartition("t", partition);
    return new ArrayList<>(
        IntStream.range(0, records).mapToObj(i -> writer.serialize(to, batch(0, person))).toList());
  }

  /** Readings, and one statement about a person unless that is negative. */
  private RdfBatch batch(int vocabulary, int person) {
    if (person < 0) {
      return Readings.of(vocabulary, serial++, SIZE);
    }
    List<Quad> quads = new ArrayList<>(Readings.of(vocabulary, serial++, SIZE - 1).quads());
    Node iri = NodeFactory.createURI("https://people.example/person-" + person + "-profile");
    quads.add(Quad.create(Quad.defaultGraphIRI, iri, quads.get(0).getPredicate(), iri));
    return RdfBatch.of(quads);
  }

  private static List<Integer> peopleInKeyFrames(List<byte[]> records) {
    return records.stream()
        .filter(record -> kind(record) == KEY_FRAME)
        .flatMap(record -> PERSON.matcher(new String(record, ISO_8859_1)).results())
        .map(match -> Integer.valueOf(match.group(1)))
        .toList();
  }

  private static RecordKind kind(byte[] record) {
    return RecordInfo.of(record).kind();
  }
}
