/** The connectors that write to and read from SPARQL stores. */
@NullMarked
package io.github.jellykafka.connect.sparql;

import org.jspecify.annotations.NullMarked;
