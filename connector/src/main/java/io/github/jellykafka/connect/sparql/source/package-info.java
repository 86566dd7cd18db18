/** The SPARQL source: a reply is spooled, proved whole, and only then cut into records. */
@NullMarked
package io.github.jellykafka.connect.sparql.source;

import org.jspecify.annotations.NullMarked;
