package io.github.jellykafka.codec.internal.terms;

import io.github.jellykafka.codec.Limits;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Moves the vocabulary of parsed batches into a shared table that outlasts them. Records that are
 * cut from those batches then need no copy of it, and a serializer looks each of its IRIs up once
 * rather than for every record. Not thread-safe.
 */
public final class FrequentIris {
  /** A smaller batch shows too little of what recurs. */
  private static final int LEAST_ROWS = 256;

  /** An IRI is frequent if a batch uses it so often, other than as a subject or a graph. */
  private static final int LEAST_USES = 8;

  /** The table is replaced once the frequent IRIs that it lacks are used in one row of so many. */
  private static final int MISSED_SHARE = 8;

  private static final int MOST_IRIS = 1024;

  private final Map<String, Integer> ids = new LinkedHashMap<>();
  private TermTable shared = TermTable.EMPTY;

  // A caller may take one batch a few rows at a time.
  private PackedStatements last = PackedStatements.EMPTY;
  private PackedStatements lastShared = PackedStatements.EMPTY;

  /** The same statements. A batch that is small, or has a shared table, is returned as it is. */
  @SuppressWarnings("ReferenceEquality") // Batches have no other equality.
  public PackedStatements share(PackedStatements batch) {
    if (batch.size() < LEAST_ROWS || batch.terms().shared().count() > 1) {
      return batch;
    }
    if (batch != last) {
      last = batch;
      lastShared = withSharedTable(batch);
    }
    return lastShared;
  }

  private PackedStatements withSharedTable(PackedStatements batch) {
    TermTable terms = batch.terms();
    int[] uses = countUses(batch);
    Map<Integer, String> frequent = new LinkedHashMap<>();
    long missed = 0;
    for (int id = 1; id < uses.length && frequent.size() < MOST_IRIS; id++) {
      if (uses[id] >= LEAST_USES
          && terms.kind(id) == TermKind.IRI
          && terms.textLength(id) <= Limits.SPLIT_IRI_BYTES) {
        frequent.put(id, terms.text(id));
        missed += ids.containsKey(frequent.get(id)) ? 0 : uses[id];
      }
    }
    if (missed * MISSED_SHARE > batch.size()) {
      learn(frequent.values());
    }
    int[] newIds = uses;
    Arrays.setAll(newIds, id -> id);
    frequent.forEach((id, iri) -> newIds[id] = -ids.getOrDefault(iri, -id));
    return batch.renumbered(newIds, shared);
  }

  private static int[] countUses(PackedStatements batch) {
    TermTable terms = batch.terms();
    int[] uses = new int[terms.count()];
    for (int row = 0; row < batch.size(); row++) {
      uses[batch.predicate(row)]++;
      uses[batch.object(row)]++;
    }
    for (int id = 1; id < uses.length; id++) {
      int kind = terms.kind(id);
      if (kind == TermKind.LITERAL) {
        uses[terms.qualifier(id)]++;
      } else if (kind == TermKind.TRIPLE) {
        uses[terms.part(id, Position.PREDICATE)]++;
      }
    }
    return uses;
  }

  /** Adds to the table, or starts afresh if it would overflow. */
  private void learn(Collection<String> iris) {
    if (ids.size() + iris.size() > MOST_IRIS) {
      ids.clear();
    }
    iris.forEach(iri -> ids.putIfAbsent(iri, ids.size() + 1));
    TermTableBuilder table = new TermTableBuilder();
    ids.keySet().forEach(iri -> table.keepHash(table.add(TermKind.IRI, TermTable.NONE, iri)));
    shared = table.build();
  }
}
