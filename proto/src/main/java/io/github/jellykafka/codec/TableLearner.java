package io.github.jellykafka.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Chooses shared tables for records like a sample. */
public final class TableLearner {
  /** About the most bytes of names, and of prefixes, in a set. Every key frame carries them. */
  private static final int NAME_BYTES = 32 << 10;

  private static final int PREFIX_BYTES = 12 << 10;
  private static final int DATATYPE_BYTES = 2 << 10;

  /** Ids up to this one take a single byte. */
  private static final int SHORT_IDS = 127;

  /** The least {@link Usage#worth} of an entry. */
  private static final double LEAST_WORTH = 0.4;

  private final Map<String, Usage> iris = new LinkedHashMap<>();
  private final Map<String, Usage> datatypes = new LinkedHashMap<>();
  private final int sampled;

  /** Counts the terms of batches that have been encoded, and so are within the limits. */
  public TableLearner(List<RdfBatch> sample) {
    sampled = sample.size();
    for (int record = 0; record < sampled; record++) {
      for (Position position : Position.values()) {
        countColumn(sample.get(record).array(), position, record);
      }
      for (String namespace : sample.get(record).prefixes().values()) {
        count(iris, namespace, record);
      }
    }
  }

  /**
   * Tables of what recurs in the sample. They leave half of each table's size to a frame's own
   * entries.
   *
   * @param earlier tables whose entries are kept while there is room, so that a stream which moves
   *     between vocabularies settles on their union
   */
  public SharedTables tables(JellyOptions options, @Nullable SharedTables earlier) {
    Map<String, Usage> prefixes = new LinkedHashMap<>();
    Map<String, Usage> suffixes = new LinkedHashMap<>();
    List<Usage> names = new ArrayList<>();
    for (Usage iri : iris.values()) {
      byte[] bytes = iri.text.getBytes(UTF_8);
      int split = options.prefixes() > 1 ? IriSplit.of(bytes, bytes.length) : 0;
      // Its prefix is paid for once in a record, or shared. A column of predicates that are all
      // whole also needs no prefix ids.
      iri.saving = iri.predicate ? iri.cost() : bytes.length - split + 2;
      if (worthSharing(iri)) {
        names.add(iri);
      } else if (split > 0) {
        merge(prefixes, new String(bytes, 0, split, UTF_8), iri);
        merge(suffixes, new String(bytes, split, bytes.length - split, UTF_8), iri);
      }
    }
    // Numbers and other short names recur by chance, and cost no more to spell out.
    suffixes.values().removeIf(name -> name.cost() < 8 || name.records.cardinality() < 3);
    names.addAll(suffixes.values());

    List<String> first = options.prefixes() > 1 ? List.of("") : List.of();
    return new SharedTables(
        options,
        choose(
            List.of(),
            names,
            earlier == null ? List.of() : earlier.names(),
            options.names(),
            NAME_BYTES),
        choose(
            first,
            prefixes.values(),
            earlier == null ? List.of() : earlier.prefixes(),
            options.prefixes(),
            PREFIX_BYTES),
        choose(
            List.of(),
            datatypes.values(),
            earlier == null ? List.of() : earlier.datatypes(),
            options.datatypes(),
            DATATYPE_BYTES));
  }

  /**
   * The entries of the later tables, with those that the earlier ones have first, in their order.
   */
  public static SharedTables appended(SharedTables earlier, SharedTables later) {
    return new SharedTables(
        later.options(),
        appended(earlier.names(), later.names()),
        appended(earlier.prefixes(), later.prefixes()),
        appended(earlier.datatypes(), later.datatypes()));
  }

  private static List<String> appended(List<String> earlier, List<String> later) {
    Set<String> entries = new LinkedHashSet<>(earlier);
    entries.retainAll(new HashSet<>(later));
    entries.addAll(later);
    return List.copyOf(entries);
  }

  private List<String> choose(
      List<String> first, Collection<Usage> found, List<String> earlier, int tableSize, int bytes) {
    int most = tableSize / 2;
    int room = bytes;
    List<Usage> best = new ArrayList<>(found);
    best.removeIf(usage -> !worthSharing(usage));
    best.sort(comparingDouble(Usage::worth).reversed());
    List<Usage> chosen = new ArrayList<>();
    for (Usage usage : best) {
      if (first.size() + chosen.size() < most && usage.cost() <= room) {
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
    for (String entry : earlier) {
      if (entries.size() < most && entry.length() + 2 <= room && entries.add(entry)) {
        room -= entry.length() + 2;
      }
    }
    return List.copyOf(entries);
  }

  private boolean worthSharing(Usage usage) {
    return usage.lasting(sampled) && usage.worth() >= LEAST_WORTH;
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private void countColumn(Quad[] quads, Position position, int record) {
    Node last = Quad.defaultGraphIRI;
    for (Quad quad : quads) {
      Node node = position.of(quad);
      if (node != last) {
        countTerm(node, position == Position.PREDICATE, record);
        last = node;
      }
    }
  }

  private void countTerm(Node node, boolean predicate, int record) {
    if (node.isURI()) {
      count(iris, node.getURI(), record).predicate |= predicate;
    } else if (node.isTripleTerm()) {
      countTerm(node.getTriple().getSubject(), false, record);
      countTerm(node.getTriple().getPredicate(), true, record);
      countTerm(node.getTriple().getObject(), false, record);
    } else if (node.isLiteral()
        && node.getLiteralLanguage().isEmpty()
        && !XSDDatatype.XSDstring.equals(node.getLiteralDatatype())) {
      count(datatypes, node.getLiteralDatatypeURI(), record).predicate = true;
    }
  }

  private static Usage count(Map<String, Usage> usages, String text, int record) {
    Usage usage = usageOf(usages, text);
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
