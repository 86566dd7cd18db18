/** Connect predicates and transforms: thin adapters of {@code io.github.jellykafka.functions}. */
@NullMarked
package io.github.jellykafka.connect.transforms;

import org.jspecify.annotations.NullMarked;
