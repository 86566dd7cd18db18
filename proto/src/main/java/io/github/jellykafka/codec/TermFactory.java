package io.github.jellykafka.codec;

import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.jspecify.annotations.Nullable;

/** A reader's lookup tables, and the Jena nodes that are built from them and from the input. */
final class TermFactory {
  private static final Node[] NO_NODES = {};

  /** No entry has this version. */
  private static final long UNUSED = -1;

  final LookupTable names = new LookupTable("name");
  final LookupTable prefixes = new LookupTable("prefix");
  final LookupTable datatypes = new LookupTable("datatype");

  final IriCache iris;

  private final WireInput in;
  private final Supplier<String> newScope;
  private final LiteralCache literals = new LiteralCache();
  private final LanguageTags languages = new LanguageTags();

  private SharedTables.@Nullable ForReaders shared;
  private Node[] sharedIris = NO_NODES;

  /** Prefix ids up to this one are known to be empty. */
  private int emptyPrefixes;

  private final @Nullable RDFDatatype[] types = new RDFDatatype[Limits.DATATYPES + 1];
  private final long[] typeVersions = new long[Limits.DATATYPES + 1];
  private int highestType;

  private boolean columnar;
  private @Nullable SharedIds used;
  private @Nullable String labelPrefix;

  TermFactory(WireInput in, Supplier<String> newScope) {
    this.newScope = newScope;
    this.in = in;
    this.iris = new IriCache(names, prefixes, in);
  }

  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  void reset(JellyOptions options, @Nullable SharedTables tables) {
    SharedTables.ForReaders preloaded = tables == null ? null : tables.forReaders();
    names.reset(options.names(), preloaded == null ? null : preloaded.names);
    prefixes.reset(options.prefixes(), preloaded == null ? null : preloaded.prefixes);
    datatypes.reset(options.datatypes(), preloaded == null ? null : preloaded.datatypes);
    if (shared != preloaded) {
      shared = preloaded;
      sharedIris = preloaded == null ? NO_NODES : preloaded.iris;
      emptyPrefixes = tables == null ? 0 : tables.emptyPrefix();
    }
    Arrays.fill(typeVersions, 0, highestType + 1, UNUSED);
    highestType = 0;
    columnar = options.columnar();
    iris.forget();
  }

  boolean anyTableStartedImplicitly() {
    return names.startedImplicitly()
        || prefixes.startedImplicitly()
        || datatypes.startedImplicitly();
  }

  /** Sets where to note the shared entries that terms use; null for nowhere. */
  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  void noteUseIn(@Nullable SharedIds ids) {
    if (used != ids) {
      used = ids;
    }
  }

  /** Sets what goes in front of blank node labels; null for a new scope, if one is needed. */
  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  void labelPrefix(@Nullable String prefix) {
    if (labelPrefix != prefix) {
      labelPrefix = prefix;
    }
  }

  @Nullable String labelPrefix() {
    return labelPrefix;
  }

  /** The IRI of a prefix, or 0 for none, and a name. */
  Node iri(int prefix, int name) {
    if (used != null) {
      used.addIri(prefix, name);
    }
    Node[] whole = sharedIris;
    if (name > 0 && name <= whole.length && prefix >= 0 && prefix <= emptyPrefixes) {
      return whole[name - 1];
    }
    return columnar ? iris.inColumns(prefix, name) : iris.ofName(prefix, name);
  }

  Node blank(int from, int to) {
    String label = in.text(from, to);
    if (labelPrefix == null) {
      labelPrefix = newScope.get();
    }
    return NodeFactory.createBlankNode(labelPrefix.isEmpty() ? label : labelPrefix.concat(label));
  }

  Node string(int from, int to) {
    return literals.literal(XSDDatatype.XSDstring, in, from, to - from);
  }

  Node typed(int from, int to, int datatypeId) {
    return literals.literal(datatype(datatypeId), in, from, to - from);
  }

  /** A literal with a tag from {@link #language}. */
  Node tagged(int from, int to, String language, @Nullable TextDirection direction) {
    return NodeFactory.createLiteralDirLang(in.text(from, to), language, direction);
  }

  String language(int from, int to) {
    String tag = languages.canonical(in.text(from, to));
    if (tag == null) {
      throw in.damaged("A language tag is empty or malformed");
    }
    return tag;
  }

  @Nullable TextDirection direction(int number, JellyOptions options) {
    if (number < 0 || number > LanguageTags.RTL) {
      throw in.damaged("A literal has the unknown direction " + number);
    }
    if (number != 0 && !options.allowsDirections()) {
      throw in.damaged("A literal has a base direction, which the stream's options rule out");
    }
    return LanguageTags.direction(number);
  }

  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  private RDFDatatype datatype(int id) {
    long version = datatypes.version(id, in);
    RDFDatatype before = types[id];
    if (before != null && typeVersions[id] == version) {
      return before;
    }
    if (used != null) {
      used.addDatatype(id);
    }
    RDFDatatype type = lookUp(id, before);
    if (columnar && TermEncoder.needsLanguage(type.getURI())) {
      throw in.damaged("A literal has the datatype " + type.getURI() + " but no language");
    }
    if (type != before) {
      types[id] = type;
    }
    typeVersions[id] = version;
    highestType = Math.max(highestType, id);
    return type;
  }

  /** Records tend to give a datatype the id that it had in the one before. */
  private RDFDatatype lookUp(int id, @Nullable RDFDatatype before) {
    if (shared != null && id <= shared.types.length) {
      return shared.types[id - 1];
    }
    String iri = datatypes.text(id, in);
    return before != null && iri.equals(before.getURI()) ? before : Literals.datatype(iri);
  }
}
