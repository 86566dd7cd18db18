package io.github.jellykafka.connect.sparql.protocol;

import org.jspecify.annotations.Nullable;

/** The stores whose departures from the protocols the connectors allow for. */
public enum StoreType {
  /** A store that is not recognised, and that the settings do not name. */
  AUTO,
  FUSEKI,
  OXIGRAPH,
  VIRTUOSO,
  RDF4J,
  GRAPHDB,
  BLAZEGRAPH,
  NEPTUNE,
  QLEVER,
  /** A store of which the settings say that it keeps to the standards. */
  GENERIC;

  /**
   * The IRI that means the default graph alone. These stores need one, since without a GRAPH their
   * queries see, or can be set to see, all graphs at once.
   */
  public @Nullable String defaultGraphName() {
    return switch (this) {
      case FUSEKI -> "urn:x-arq:DefaultGraph";
      case RDF4J, GRAPHDB -> "http://rdf4j.org/schema/rdf4j#nil";
      case BLAZEGRAPH -> "http://www.bigdata.com/rdf#nullGraph";
      case NEPTUNE -> "http://aws.amazon.com/neptune/vocab/v01/DefaultNamedGraph";
      case QLEVER -> "http://qlever.cs.uni-freiburg.de/builtin-functions/default-graph";
      case AUTO, OXIGRAPH, VIRTUOSO, GENERIC -> null;
    };
  }

  /** GraphDB serves RDF4J's protocol with RDF4J's code. */
  public boolean speaksRdf4j() {
    return this == RDF4J || this == GRAPHDB;
  }
}
