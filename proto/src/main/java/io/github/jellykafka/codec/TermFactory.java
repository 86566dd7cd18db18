package io.github.jellykafka.codec;

import java.util.Arrays;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.jspecify.annotations.Nullable;

/** A reader's lookup tables, and the Jena nodes that are built from them and from the input. */
final class TermFactory {
  private static final Node[] NO_NODES = {};
  private static final int SCRATCH_BYTES = 512;

  final LookupTable names = new LookupTable("name");
  final LookupTable prefixes = new LookupTable("prefix");
  final LookupTable datatypes = new LookupTable("datatype");

  private final WireInput in;
  private final LiteralCache literals = new LiteralCache();
  private final LanguageTags languages = new LanguageTags();
  private final byte[] scratch = new byte[SCRATCH_BYTES];

  private @Nullable SharedTables shared;
  private Node[] sharedIris = NO_NODES;

  /** Prefix ids up to this one are known to be empty. */
  private int emptyPrefixes;

  // The last IRI built from each name of our own, and the versions of its name and prefix.
  private @Nullable Node[] iris = NO_NODES;
  private int iriSlots;
  private long[] iriVersions = {};

  private final @Nullable RDFDatatype[] types = new RDFDatatype[Limits.DATATYPES + 1];
  private final long[] typeVersions = new long[Limits.DATATYPES + 1];
  private int highestType;

  private boolean columnar;
  private long budget;
  private @Nullable String labelPrefix;

  TermFactory(WireInput in) {
    this.in = in;
  }

  void reset(JellyOptions options, @Nullable SharedTables preloaded) {
    names.reset(options.names(), preloaded == null ? null : preloaded.nameTable);
    prefixes.reset(options.prefixes(), preloaded == null ? null : preloaded.prefixTable);
    datatypes.reset(options.datatypes(), preloaded == null ? null : preloaded.datatypeTable);
    if (shared != preloaded) {
      shared = preloaded;
      sharedIris = preloaded == null ? NO_NODES : preloaded.iris;
      emptyPrefixes = preloaded == null ? 0 : preloaded.emptyPrefix();
    }
    iriSlots = 0;
    Arrays.fill(types, 0, highestType + 1, null);
    highestType = 0;
    columnar = options.columnar();
  }

  boolean anyTableStartedImplicitly() {
    return names.startedImplicitly()
        || prefixes.startedImplicitly()
        || datatypes.startedImplicitly();
  }

  /** Sets how many bytes may be built from the tables, which a few bytes of input can repeat. */
  void allow(long bytes) {
    budget = bytes;
  }

  void spend(long bytes) {
    budget -= bytes;
    if (budget < 0) {
      throw in.damaged("The input expands to far more IRIs and labels than its size allows");
    }
  }

  /** Sets what goes in front of blank node labels; null for a fresh scope, if one is needed. */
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
    Node[] whole = sharedIris;
    if (name > 0 && name <= whole.length && prefix >= 0 && prefix <= emptyPrefixes) {
      return whole[name - 1];
    }
    return ownIri(prefix, name);
  }

  private Node ownIri(int prefix, int name) {
    long nameVersion = names.version(name, in);
    long prefixVersion = prefix == 0 ? LookupTable.EMPTY : prefixes.version(prefix, in);
    int index = name - sharedIris.length - 1;
    if (index < 0) {
      return buildIri(prefix, name);
    }
    if (index >= iriSlots) {
      growIris();
    }
    Node iri = iris[index];
    if (iri == null
        || iriVersions[2 * index] != nameVersion
        || iriVersions[2 * index + 1] != prefixVersion) {
      iri = buildIri(prefix, name);
      iris[index] = iri;
      iriVersions[2 * index] = nameVersion;
      iriVersions[2 * index + 1] = prefixVersion;
    }
    return iri;
  }

  Node blank(int from, int to) {
    String label = in.text(from, to);
    if (labelPrefix == null) {
      labelPrefix = BlankNodes.freshScope();
    }
    return NodeFactory.createBlankNode(labelPrefix.isEmpty() ? label : labelPrefix.concat(label));
  }

  Node string(int from, int to) {
    return NodeFactory.createLiteralString(in.text(from, to));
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

  private RDFDatatype datatype(int id) {
    long version = datatypes.version(id, in);
    RDFDatatype type = types[id];
    if (type == null || typeVersions[id] != version) {
      type =
          shared != null && id <= shared.types.length
              ? shared.types[id - 1]
              : Literals.datatype(datatypes.text(id, in));
      if (columnar && TermEncoder.needsLanguage(type.getURI())) {
        throw in.damaged("A literal has the datatype " + type.getURI() + " but no language");
      }
      types[id] = type;
      typeVersions[id] = version;
      highestType = Math.max(highestType, id);
    }
    return type;
  }

  private Node buildIri(int prefix, int name) {
    int split = prefix == 0 ? 0 : prefixes.length(prefix);
    int length = split + names.length(name);
    spend(length);
    byte[] bytes = length <= scratch.length ? scratch : new byte[length];
    if (split > 0) {
      prefixes.copy(prefix, bytes, 0);
    }
    names.copy(name, bytes, split);
    return NodeFactory.createURI(in.text(bytes, 0, length));
  }

  /** A new array after each reset: a young one is cheaper to store into than an old one. */
  private void growIris() {
    int size = Math.max(names.highestId() - sharedIris.length, 2 * iriSlots);
    @Nullable Node[] grown = new Node[size];
    System.arraycopy(iris, 0, grown, 0, iriSlots);
    iriSlots = size;
    iris = grown;
    if (iriVersions.length < 2 * size) {
      iriVersions = Arrays.copyOf(iriVersions, 4 * size);
    }
  }
}
