package io.github.jellykafka.codec.internal.terms;

import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * What Jena has made of a shared table's terms, by id. It lasts as long as the table.
 *
 * @param nodes a node for every IRI
 * @param datatypes filled at need and without a lock, since a race only makes one twice
 */
@SuppressWarnings("ArrayRecordComponent") // They are shared on purpose.
public record KeptNodes(Node[] nodes, @Nullable RDFDatatype[] datatypes) {}
