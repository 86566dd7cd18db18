/** A real broker, Connect worker and SPARQL store on loopback, for the command and for tests. */
@NullMarked
package io.github.jellykafka.cli.embedded;

import org.jspecify.annotations.NullMarked;
