/** The SPARQL sink: records become changes, which one thread delivers in order. */
@NullMarked
package io.github.jellykafka.connect.sparql.sink;

import org.jspecify.annotations.NullMarked;
