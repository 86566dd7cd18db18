package io.github.jellykafka.codec.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.tables.IriSplit;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.terms.IdMap;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses shared tables for records like a sample. They leave half of each table's size to a
 * frame's own entries.
 */
public final class TableLearner {
  // About the most bytes of each table. Every key frame carries them.
  private static final int NAME_BYTES = 32 << 10;
  private static final int PREFIX_BYTES = 12 << 10;
  private static final int DATATYPE_BYTES = 2 << 10;

  /** Statements that are counted of each record. What recurs across records shows in so many. */
  private static final int COUNTED = 256;

  /** Ids up to this one take a single byte. */
  private static final int SHORT_IDS = 127;

  /** The least {@link Usage#worth} of an entry. */
  private static final double LEAST_WORTH = 0.4;

  private final Map<String, Usage> iris = new HashMap<>(4 * COUNTED);
  private final Map<String, Usage> datatypes = new HashMap<>();
  private final int sampled;

  /** The usages of IRIs by their order, and that order plus one for each term that has one. */
  private final List<Usage> ordered = new ArrayList<>();

  private final IdMap numbers = new IdMap();

  private TableLearner(List<RdfBatch> sample) {
    sampled = sample.size();
    for (int record = 0; record < sampled; record++) {
      PackedStatements statements = sample.get(record).packed();
      numbers.startOn(statements.terms());

      for (Position position : Position.OF_QUAD) {
        countColumn(statements, position, record);
      }
      for (String namespace : sample.get(record).prefixes().values()) {
        count(iriUsage(namespace), record);
      }
    }
  }

  /** Tables of what recurs in batches that have been encoded, and so are within the limits. */
  public static SharedTables learn(List<RdfBatch> sample, JellyOptions options) {
    return new TableLearner(sample).tables(options);
  }

  /**
   * The later tables, with as many of the earlier ones' entries as there is room for. A stream that
   * moves between vocabularies thus settles on their union.
   *
   * @param keepOrder whether the earlier entries keep the short ids
   */
  public static SharedTables union(SharedTables earlier, SharedTables later, boolean keepOrder) {
    JellyOptions options = later.options();
    return new SharedTables(
        options,
        union(earlier.names(), later.names(), options.names(), NAME_BYTES, keepOrder),
        union(earlier.prefixes(), later.prefixes(), options.prefixes(), PREFIX_BYTES, keepOrder),
        union(
            earlier.datatypes(),
            later.datatypes(),
            options.datatypes(),
            DATATYPE_BYTES,
            keepOrder));
  }

  private static List<String> union(
      List<String> earlier, List<String> later, int tableSize, int bytes, boolean keepOrder) {
    Set<String> entries = new LinkedHashSet<>(later);
    int room = bytes - later.stream().mapToInt(Usage::cost).sum();
    for (String entry : earlier) {
      if (entries.size() < tableSize / 2 && Usage.cost(entry) <= room && entries.add(entry)) {
        room -= Usage.cost(entry);
      }
    }
    if (!keepOrder) {
      return List.copyOf(entries);
    }
    Set<String> ordered = new LinkedHashSet<>(earlier);
    ordered.retainAll(entries);
    ordered.addAll(entries);
    return List.copyOf(ordered);
  }

  private SharedTables tables(JellyOptions options) {
    Map<String, Usage> prefixes = new HashMap<>();
    Map<String, Usage> suffixes = new HashMap<>();
    List<Usage> names = new ArrayList<>();
    for (Usage iri : iris.values()) {
      byte[] bytes = iri.text.getBytes(UTF_8);
      int split = options.prefixes() > 1 ? IriSplit.of(bytes, 0, bytes.length) : 0;
      // Its prefix is paid for once in a record, or shared. A column of predicates that are all
      // whole also needs no prefix ids.
      iri.saving = iri.predicate ? iri.cost() : bytes.length - split + 2;
      if (worthSharing(iri)) {
        names.add(iri);
      } else if (split > 0) {
        merge(prefixes, new String(bytes, 0, split, UTF_8), iri);
        // Numbers and other short names recur by chance, and cost no more to spell out.
        if (bytes.length - split >= 6) {
          merge(suffixes, new String(bytes, split, bytes.length - split, UTF_8), iri);
        }
      }
    }
    suffixes.values().removeIf(name -> name.records.cardinality() < 3);
    names.addAll(suffixes.values());

    List<String> empty = options.prefixes() > 1 ? List.of("") : List.of();
    return new SharedTables(
        options,
        choose(List.of(), names, options.names(), NAME_BYTES),
        choose(empty, prefixes.values(), options.prefixes(), PREFIX_BYTES),
        choose(List.of(), datatypes.values(), options.datatypes(), DATATYPE_BYTES));
  }

  private List<String> choose(
      List<String> first, Collection<Usage> found, int tableSize, int bytes) {
    List<Usage> best = new ArrayList<>(found);
    best.removeIf(usage -> !worthSharing(usage));
    best.sort(comparingDouble(Usage::worth).reversed());
    List<Usage> chosen = new ArrayList<>();
    int room = bytes;
    for (Usage usage : best) {
      if (first.size() + chosen.size() < tableSize / 2 && usage.cost() <= room) {
        chosen.add(usage);
        room -= usage.cost();
      }
    }
    // The most used get the short ids, in their usual order, so that id 0 often applies.
    chosen.sort(comparingInt((Usage usage) -> usage.uses).reversed());
    chosen
        .subList(0, Math.min(SHORT_IDS - first.size(), chosen.size()))
        .sort(comparing((Usage usage) -> !usage.predicate).thenComparingInt(usage -> usage.order));
    Set<String> entries = new LinkedHashSet<>(first);
    chosen.forEach(usage -> entries.add(usage.text));
    return List.copyOf(entries);
  }

  private boolean worthSharing(Usage usage) {
    return usage.lasting(sampled) && usage.worth() >= LEAST_WORTH;
  }

  private void countColumn(PackedStatements statements, Position position, int record) {
    int last = TermTable.NONE;
    for (int row = 0; row < Math.min(statements.size(), COUNTED); row++) {
      int id = statements.term(row, position);
      if (id != last) {
        countTerm(statements.terms(), id, position == Position.PREDICATE, record);
        last = id;
      }
    }
  }

  private void countTerm(TermTable terms, int id, boolean predicate, int record) {
    int kind = terms.kind(id);
    if (kind == TermKind.IRI) {
      count(iriUsage(terms, id), record).predicate |= predicate;
    } else if (kind == TermKind.TRIPLE) {
      for (Position position : Position.OF_TRIPLE) {
        countTerm(terms, terms.part(id, position), position == Position.PREDICATE, record);
      }
    } else if (kind == TermKind.LITERAL && terms.kind(terms.qualifier(id)) == TermKind.IRI) {
      count(usageOf(datatypes, terms.text(terms.qualifier(id))), record).predicate = true;
    }
  }

  private Usage iriUsage(TermTable terms, int id) {
    int known = numbers.get(id);
    if (known != 0) {
      return ordered.get(known - 1);
    }
    Usage usage = iriUsage(terms.text(id));
    numbers.putLasting(id, usage.order + 1);
    return usage;
  }

  private Usage iriUsage(String iri) {
    Usage usage = usageOf(iris, iri);
    if (usage.order == ordered.size()) {
      ordered.add(usage);
    }
    return usage;
  }

  private static Usage count(Usage usage, int record) {
    usage.uses++;
    usage.records.set(record);
    return usage;
  }

  private static void merge(Map<String, Usage> usages, String text, Usage iri) {
    Usage usage = usageOf(usages, text);
    usage.uses += iri.uses;
    usage.records.or(iri.records);
  }

  private static Usage usageOf(Map<String, Usage> usages, String text) {
    Usage usage = usages.get(text);
    if (usage == null) {
      usage = new Usage(text, usages.size());
      usages.put(text, usage);
    }
    return usage;
  }
}
