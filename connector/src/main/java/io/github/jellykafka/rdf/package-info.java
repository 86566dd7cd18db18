/** Reads and writes RDF in every syntax, compressed or not. Nothing here knows of Kafka. */
@NullMarked
package io.github.jellykafka.rdf;

import org.jspecify.annotations.NullMarked;
