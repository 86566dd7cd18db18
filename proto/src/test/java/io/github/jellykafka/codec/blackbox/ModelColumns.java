package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.ModelStream.require;

import com.google.protobuf.ByteString;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.proto.RdfColumn;
import io.github.jellykafka.proto.RdfColumnBatch;
import io.github.jellykafka.proto.RdfLiteral;
import io.github.jellykafka.proto.RdfLookupEntryPacked;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** The column layout, for {@link ModelStream}. */
final class ModelColumns {
  private final ModelStream stream;

  ModelColumns(ModelStream stream) {
    this.stream = stream;
  }

  void read(RdfColumnBatch batch) {
    load(batch.getNamesList(), stream.names);
    load(batch.getPrefixesList(), stream.prefixes);
    load(batch.getDatatypesList(), stream.datatypes);
    batch.getNamespacesList().forEach(stream.new Sequence()::declare);
    int rows = batch.getRowCount();
    require(rows >= 0 && rows <= 2 * Limits.REPEATS);
    require(!batch.hasGraphs() || stream.options.getPhysicalTypeValue() == 2);
    List<Node> subjects = cells(batch.getSubjects(), rows, node -> node.isURI() || node.isBlank());
    List<Node> predicates = cells(batch.getPredicates(), rows, Node::isURI);
    List<Node> objects = cells(batch.getObjects(), rows, node -> true);
    List<Node> graphs = cells(batch.getGraphs(), rows, node -> node.isURI() || node.isBlank());
    Set<Long> ends = messageEnds(batch);
    for (int i = 0; i <= rows; i++) {
      if (ends.contains((long) i)) {
        stream.closeMessage();
      }
      if (i < rows) {
        Node graph = graphs.get(i) == null ? Quad.defaultGraphIRI : graphs.get(i);
        stream.add(subjects.get(i), predicates.get(i), objects.get(i), graph);
      }
    }
  }

  private Set<Long> messageEnds(RdfColumnBatch batch) {
    Set<Long> ends = new HashSet<>();
    long end = 0;
    for (int length : batch.getMessageLengthsList()) {
      end += Integer.toUnsignedLong(length);
      require(stream.options.getStreamTypeValue() == 1 && end <= batch.getRowCount());
      ends.add(end);
    }
    return ends;
  }

  private static void load(List<RdfLookupEntryPacked> entries, ModelStream.Table table) {
    for (RdfLookupEntryPacked entry : entries) {
      require(entry.getValuesCount() > 0);
      for (int i = 0; i < entry.getValuesCount(); i++) {
        table.set(i == 0 ? entry.getId() : 0, entry.getValues(i));
      }
    }
  }

  private List<Node> cells(RdfColumn column, int rows, Predicate<Node> allowed) {
    Deque<Node> values = runValues(column);
    require(values.stream().allMatch(allowed));
    List<Node> cells = new ArrayList<>();
    Deque<Integer> layouts = new ArrayDeque<>(column.getLayoutsList());
    while (!layouts.isEmpty()) {
      int token = layouts.remove();
      long length = token & 15;
      if (length == 15) {
        length += Integer.toUnsignedLong(take(layouts));
      }
      for (int skip = token >>> 5; skip > 0; skip--) {
        cells.add(take(values));
      }
      boolean unbound = (token & 16) != 0;
      length += unbound ? 1 : 2;
      require(length <= rows - cells.size());
      cells.addAll(Collections.nCopies((int) length, unbound ? null : take(values)));
    }
    cells.addAll(values);
    require(cells.size() <= rows);
    cells.addAll(Collections.nCopies(rows - cells.size(), null));
    return cells;
  }

  private Deque<Node> runValues(RdfColumn column) {
    ModelStream.Sequence sequence = stream.new Sequence();
    List<Deque<Node>> lists =
        List.of(
            iris(column),
            literals(column),
            new ArrayDeque<>(column.getBnodesList().stream().map(Terms::blank).toList()),
            new ArrayDeque<>(column.getTripleTermsList().stream().map(sequence::term).toList()));
    ByteString kinds = column.getKinds();
    Deque<Node> values = new ArrayDeque<>();
    if (kinds.isEmpty()) {
      require(lists.stream().filter(list -> !list.isEmpty()).count() <= 1);
      lists.forEach(values::addAll);
      return values;
    }
    int count = lists.stream().mapToInt(Deque::size).sum();
    require(kinds.size() == (count + 3) / 4);
    for (int i = 0; i < 4 * kinds.size(); i++) {
      int kind = (kinds.byteAt(i / 4) >> (2 * (i % 4))) & 3;
      if (i < count) {
        values.add(take(lists.get(kind)));
      } else {
        require(kind == 0);
      }
    }
    return values;
  }

  private Deque<Node> iris(RdfColumn column) {
    ModelStream.Sequence sequence = stream.new Sequence();
    List<Integer> prefixes = forEach(column.getPrefixIdsList(), column.getNameIdsCount());
    Deque<Node> iris = new ArrayDeque<>();
    for (int i = 0; i < column.getNameIdsCount(); i++) {
      iris.add(sequence.next(prefixes.get(i), column.getNameIds(i)));
    }
    return iris;
  }

  private Deque<Node> literals(RdfColumn column) {
    int directions = column.getLangtagDirectionsCount();
    require(directions == 0 || directions == column.getLangtagsCount());
    List<Integer> kinds = forEach(column.getLiteralKindsList(), column.getLexValuesCount());
    Deque<Node> literals = new ArrayDeque<>();
    for (int i = 0; i < column.getLexValuesCount(); i++) {
      RdfLiteral.Builder literal = RdfLiteral.newBuilder().setLex(column.getLexValues(i));
      long kind = Integer.toUnsignedLong(kinds.get(i));
      if (kind % 2 == 1) {
        literal.setDatatype((int) ((kind + 1) / 2));
      } else if (kind > 0) {
        int tag = (int) (kind / 2 - 1);
        require(tag < column.getLangtagsCount());
        literal.setLangtag(column.getLangtags(tag));
        literal.setDirectionValue(directions == 0 ? 0 : column.getLangtagDirections(tag));
      }
      literals.add(stream.literal(literal.build()));
    }
    return literals;
  }

  /** Spells out a list that has no number, one for all, or one for each. */
  private static List<Integer> forEach(List<Integer> numbers, int count) {
    if (numbers.size() > 1) {
      require(numbers.size() == count);
      return numbers;
    }
    return Collections.nCopies(count, numbers.isEmpty() ? 0 : numbers.get(0));
  }

  private static <T> T take(Deque<T> queue) {
    require(!queue.isEmpty());
    return queue.remove();
  }
}
