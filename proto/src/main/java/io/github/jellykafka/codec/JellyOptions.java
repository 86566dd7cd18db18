package io.github.jellykafka.codec;

import java.util.Set;

/**
 * The options of a Jelly stream.
 *
 * @param version the version tag: 1 (Jelly 1.0), 2 (1.1) or 3 (1.2, columns)
 * @param physicalType what the statements are
 * @param names the size of the name table
 * @param prefixes the size of the prefix table; 0 turns it off
 * @param datatypes the size of the datatype table; 0 turns it off
 * @param generalized rows only: whether any term may stand anywhere
 * @param rdfStar rows only: whether triple terms may occur
 * @param logicalType rows only: the number of the logical type, or 0
 * @param messages columns only: whether the stream type is MESSAGES
 * @param rdfVersion columns only: 0 unstated, 1 RDF 1.1, 2 RDF 1.2 without triple terms, 3 RDF 1.2
 * @param streamName free text
 */
public record JellyOptions(
    int version,
    PhysicalType physicalType,
    int names,
    int prefixes,
    int datatypes,
    boolean generalized,
    boolean rdfStar,
    int logicalType,
    boolean messages,
    int rdfVersion,
    String streamName) {

  private static final int COLUMNS_VERSION = 3;
  private static final int ROWS_VERSION = 2;
  private static final int FLAT_TRIPLES = 1;
  private static final int FLAT_QUADS = 2;
  private static final Set<Integer> LOGICAL_TYPES = Set.of(0, 1, 2, 3, 4, 13, 14, 114);

  /**
   * Checks the options.
   *
   * @throws JellyException if Jelly or {@link Limits} forbids them
   */
  public JellyOptions {
    checkVersion(version);
    boolean columns = version == COLUMNS_VERSION;
    checkSize("name", names, columns ? 128 : 8, Limits.NAMES);
    checkSize("prefix", prefixes, 0, Limits.PREFIXES);
    checkSize("datatype", datatypes, 0, Limits.DATATYPES);
    if (!LOGICAL_TYPES.contains(logicalType) || rdfVersion < 0 || rdfVersion > 3) {
      throw new JellyException("The options have an unknown logical type or RDF version");
    }
    if (columns
        && (generalized || rdfStar || logicalType != 0 || physicalType == PhysicalType.GRAPHS)) {
      throw new JellyException(
          "Jelly 1.2 options cannot state generalized statements, RDF-star, a logical type or"
              + " the physical type GRAPHS");
    }
    if (!columns && (messages || rdfVersion != 0)) {
      throw new JellyException("Only Jelly 1.2 options can state a stream type or RDF version");
    }
  }

  /** Jelly 1.2 quads, with the largest tables that readers accept by default. */
  public static JellyOptions columns() {
    return new JellyOptions(
        COLUMNS_VERSION,
        PhysicalType.QUADS,
        Limits.NAMES,
        Limits.PREFIXES,
        Limits.DATATYPES,
        false,
        false,
        0,
        false,
        0,
        "");
  }

  /** Jelly 1.1 quads, with the largest tables that Jelly-JVM 3 accepts by default. */
  public static JellyOptions rows() {
    return new JellyOptions(
        ROWS_VERSION, PhysicalType.QUADS, 4096, 1024, 256, true, true, FLAT_QUADS, false, 0, "");
  }

  /** These options for another physical type. A flat logical type follows it. */
  public JellyOptions withPhysicalType(PhysicalType type) {
    int flat = type == PhysicalType.TRIPLES ? FLAT_TRIPLES : FLAT_QUADS;
    return new JellyOptions(
        version,
        type,
        names,
        prefixes,
        datatypes,
        generalized,
        rdfStar,
        logicalType == FLAT_TRIPLES || logicalType == FLAT_QUADS ? flat : logicalType,
        messages,
        rdfVersion,
        streamName);
  }

  /** These options with other table sizes. */
  public JellyOptions withTables(int nameCount, int prefixCount, int datatypeCount) {
    return new JellyOptions(
        version,
        physicalType,
        nameCount,
        prefixCount,
        datatypeCount,
        generalized,
        rdfStar,
        logicalType,
        messages,
        rdfVersion,
        streamName);
  }

  /** Whether statements are in columns (Jelly 1.2), not in rows. */
  public boolean columnar() {
    return version == COLUMNS_VERSION;
  }

  /** Whether the stream may declare prefixes for display. */
  public boolean allowsNamespaces() {
    return version >= ROWS_VERSION;
  }

  /** Whether the stream may hold triple terms. */
  public boolean allowsTripleTerms() {
    return columnar() ? rdfVersion == 0 || rdfVersion == 3 : rdfStar;
  }

  /** Whether the stream may hold base directions. */
  public boolean allowsDirections() {
    return columnar() && rdfVersion != 1;
  }

  /** Whether each frame of rows is a graph or dataset, with blank nodes of its own. */
  public boolean grouped() {
    return logicalType > FLAT_QUADS;
  }

  /** Refuses a version tag that is not supported. */
  public static void checkVersion(int version) {
    if (version < 1 || version > COLUMNS_VERSION) {
      throw new JellyException(
          "Jelly version tag %s is not supported; 1 to 3 (Jelly 1.0 to 1.2) are"
              .formatted(Integer.toUnsignedString(version)));
    }
  }

  private static void checkSize(String table, int size, int least, int most) {
    if (size < least || size > most) {
      throw new JellyException(
          "The %s table's size is %s, but must be from %d to %d"
              .formatted(table, Integer.toUnsignedString(size), least, most));
    }
  }
}
