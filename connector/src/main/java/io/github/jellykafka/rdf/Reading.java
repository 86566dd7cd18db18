package io.github.jellykafka.rdf;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that {@link RdfInput} was told about how to read. */
record Reading(
    RdfSyntax syntax,
    @Nullable String base,
    Labels labels,
    Map<String, Path> contexts,
    boolean strict) {

  boolean isLineBased() {
    return syntax == RdfSyntax.NTRIPLES || syntax == RdfSyntax.NQUADS;
  }

  boolean isTurtleOrTrig() {
    return syntax == RdfSyntax.TURTLE || syntax == RdfSyntax.N3 || syntax == RdfSyntax.TRIG;
  }
}
