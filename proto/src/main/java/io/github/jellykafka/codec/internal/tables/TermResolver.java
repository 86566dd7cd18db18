package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the terms of a batch from a reader's lookup tables and from the input. */
public final class TermResolver {
  private static final int UNSET = -1;

  public final LookupTable names;
  public final LookupTable prefixes;
  public final LookupTable datatypes;

  private final WireInput in;
  private final TermTableBuilder terms;
  private final Supplier<String> newScope;

  private Map<Integer, String> namespaces = new HashMap<>();
  private int sharedNames;

  /** Prefix ids up to this one are known to be empty. */
  private int emptyPrefixes;

  /** Datatype ids up to this one are shared, and known to need no check. */
  private int usualDatatypes;

  private boolean columnar;

  /** Only our own writer uses shared tables, and so only there is the split of IRIs known. */
  private int iriKind;

  private @Nullable SharedIds used;
  private @Nullable String labelPrefix;

  /** {@link #labelPrefix} as a term of the batch. */
  private int scope = UNSET;

  private long budget;

  /**
   * A resolver into these terms, which start with a copy of the input.
   *
   * @param oneInput whether all the frames of a stream are in one input, as in a record
   */
  public TermResolver(
      WireInput in, TermTableBuilder terms, boolean oneInput, Supplier<String> newScope) {
    this.in = in;
    this.terms = terms;
    this.newScope = newScope;
    this.names = new LookupTable("name", in, oneInput);
    this.prefixes = new LookupTable("prefix", in, oneInput);
    this.datatypes = new LookupTable("datatype", in, oneInput);
  }

  /** Empties the tables, but for the shared entries. */
  public void reset(JellyOptions options, @Nullable SharedTables shared) {
    sharedNames = shared == null ? 0 : shared.names().size();
    emptyPrefixes = shared == null ? 0 : shared.emptyPrefix();
    int sharedPrefixes = shared == null ? 0 : shared.prefixes().size();
    int sharedDatatypes = shared == null ? 0 : shared.datatypes().size();
    names.reset(options.names(), 0, sharedNames);
    prefixes.reset(options.prefixes(), sharedNames, sharedPrefixes);
    datatypes.reset(options.datatypes(), sharedNames + sharedPrefixes, sharedDatatypes);
    if (shared != null) {
      terms.share(shared.terms());
    }
    usualDatatypes = shared == null ? 0 : shared.usualDatatypes();
    columnar = options.columnar();
    iriKind = shared == null ? TermKind.IRI : TermKind.IRI | TermTable.USUAL_SPLIT;
  }

  /** Starts a batch from an input of this size. The terms of the last one are gone. */
  public void startBatch(int inputBytes) {
    budget = Limits.expansion(inputBytes);
    scope = UNSET;
    if (!namespaces.isEmpty()) {
      namespaces = new HashMap<>();
    }
    names.forgetTerms();
    prefixes.forgetTerms();
    datatypes.forgetTerms();
  }

  /** Counts bytes that terms stand for, which a few bytes of input can repeat without end. */
  public void spend(long bytes) {
    budget -= bytes;
    if (budget < 0) {
      throw in.damaged("The input expands to far more IRIs and labels than its size allows");
    }
  }

  public boolean anyTableStartedImplicitly() {
    return names.startedImplicitly()
        || prefixes.startedImplicitly()
        || datatypes.startedImplicitly();
  }

  /** Sets where to note the shared entries that terms use; null for nowhere. */
  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  public void noteUseIn(@Nullable SharedIds ids) {
    if (used != ids) {
      used = ids;
    }
  }

  /** Sets what goes in front of blank node labels; null for a new scope, if one is needed. */
  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  public void labelPrefix(@Nullable String prefix) {
    if (labelPrefix != prefix) {
      labelPrefix = prefix;
      scope = UNSET;
    }
  }

  public boolean hasAsciiLabelPrefix() {
    return labelPrefix == null
        || labelPrefix.isEmpty()
        || labelPrefix.chars().allMatch(c -> c < 0x80);
  }

  public @Nullable String labelPrefix() {
    return labelPrefix;
  }

  /** Prepares for the terms of a frame of columns, once all its entries are set. */
  public void entriesAreSet() {
    names.makeReady(terms);
    prefixes.makeReady(terms);
  }

  /** The IRI of a prefix, or 0 for none, and a name. */
  public int iri(int prefix, int name) {
    if (used != null) {
      used.addIri(prefix, name);
    }
    int ready = readyIri(prefix, name);
    return ready != TermTable.NONE ? ready : otherIri(prefix, name);
  }

  /**
   * As {@link #iri} for the ids of a column, where 0 stands for the last prefix and the next name.
   * The arrays of ids are overwritten.
   *
   * @param stated how many IRIs have a prefix id; the array has room for all
   * @param at where the first goes in {@code iris}
   */
  public void iris(int[] prefixIds, int stated, int[] nameIds, int count, int[] iris, int at) {
    int name = 0;
    int prefix = 0;
    boolean missed = false;
    // This loop calls nothing that the compiler cannot merge into it, which makes it much faster.
    for (int i = 0; i < count; i++) {
      name = nameIds[i] == 0 ? name + 1 : nameIds[i];
      if (i < stated) {
        prefix = prefixIds[i] == 0 ? prefix : prefixIds[i];
      }
      nameIds[i] = name;
      prefixIds[i] = prefix;
      int iri = readyIri(prefix, name);
      iris[at + i] = iri;
      missed |= iri == TermTable.NONE;
    }
    if (missed || used != null) {
      completeIris(prefixIds, nameIds, count, iris, at);
    }
  }

  /** An IRI's string, made once for a batch: a few bytes of input can declare a long one again. */
  public String namespace(int iri) {
    return namespaces.computeIfAbsent(iri, terms::text);
  }

  /** The blank node of a range of the input. */
  public int blank(int from, int to) {
    if (scope == UNSET) {
      if (labelPrefix == null) {
        labelPrefix = newScope.get();
      }
      scope = terms.scope(labelPrefix);
    }
    return terms.add(TermKind.BLANK, scope, from, to - from);
  }

  /** The literal of a range of the input, and a {@link #datatype}, {@link #language} or none. */
  public int literal(int qualifier, int from, int to) {
    int literal = terms.add(TermKind.LITERAL, qualifier, from, to - from);
    if (to - from > Limits.NUMBER_LENGTH && terms.isTooLong(literal)) {
      throw in.damaged("A number is longer than " + Limits.NUMBER_LENGTH + " characters");
    }
    return literal;
  }

  public int language(int from, int to, int direction, JellyOptions options) {
    if (direction < 0 || direction > LanguageTags.RTL) {
      throw in.damaged("A literal has the unknown direction " + direction);
    }
    if (direction != LanguageTags.NO_DIRECTION && !options.allowsDirections()) {
      throw in.damaged("A literal has a base direction, which the stream's options rule out");
    }
    int language = terms.language(in.buffer(), from, to, direction);
    if (language == TermTable.NONE) {
      throw in.damaged("A language tag is empty or malformed");
    }
    return language;
  }

  /** A datatype as the qualifier of a literal. */
  public int datatype(int id) {
    if (id > 0 && id <= usualDatatypes && used == null) {
      return datatypes.sharedTerm(id);
    }
    int known = datatypes.term(id);
    return known != TermTable.NONE ? known : newDatatype(id);
  }

  private int newDatatype(int id) {
    if (used != null) {
      used.addDatatype(id);
    }
    int iri = datatypes.asTerm(terms, id, TermKind.IRI);
    if (columnar && terms.needsLanguage(iri)) {
      throw in.damaged("A literal has the datatype " + terms.text(iri) + " but no language");
    }
    int qualifier = terms.asDatatype(iri);
    datatypes.remember(id, qualifier);
    return qualifier;
  }

  /** Makes the IRIs that were not ready, and notes the shared entries that any of them use. */
  private void completeIris(int[] prefixIds, int[] nameIds, int count, int[] iris, int at) {
    for (int i = 0; i < count; i++) {
      if (used != null) {
        used.addIri(prefixIds[i], nameIds[i]);
      }
      if (iris[at + i] == TermTable.NONE) {
        iris[at + i] = otherIri(prefixIds[i], nameIds[i]);
      }
    }
  }

  /**
   * The usual IRIs: a shared name without a prefix, and a name of the frame's own with the prefix
   * that it is first used with. None for any other.
   */
  private int readyIri(int prefix, int name) {
    if (name > 0 && name <= sharedNames) {
      return prefix >= 0 && prefix <= emptyPrefixes ? -name : TermTable.NONE;
    }
    int ready = names.readyTerm(name);
    int head = prefixes.sharedOrReadyTerm(prefix);
    // Nothing is spent on these: each takes bytes of input, and adds only a short prefix to them.
    return ready != TermTable.NONE
            && (head != TermTable.NONE || prefix == 0)
            && terms.length(head) <= Limits.SPLIT_IRI_BYTES
            && terms.claim(ready, iriKind, head)
        ? ready
        : TermTable.NONE;
  }

  /** Each name remembers only its latest IRI. Looking further back costs more than a second id. */
  private int otherIri(int prefix, int name) {
    int head = prefix == 0 ? TermTable.NONE : prefixes.asTerm(terms, prefix, TermKind.HEAD);
    int latest = names.term(name);
    if (latest != TermTable.NONE && terms.head(latest) == head) {
      return latest;
    }
    int iri =
        latest == TermTable.NONE
            ? names.addTo(terms, name, iriKind, head)
            : terms.add(iriKind, head, terms.from(latest), terms.length(latest));
    names.remember(name, iri);
    spend(terms.length(head) + terms.length(iri));
    return iri;
  }
}
