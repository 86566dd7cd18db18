package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.WireInput;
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

  /** The IRI of a prefix, or 0 for none, and a name. */
  public int iri(int prefix, int name) {
    if (used != null) {
      used.addIri(prefix, name);
    }
    return name > 0 && name <= sharedNames && prefix >= 0 && prefix <= emptyPrefixes
        ? -name
        : ownIri(prefix, name);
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

  /** Each name remembers only its latest IRI. Looking further back costs more than a second id. */
  private int ownIri(int prefix, int name) {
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
