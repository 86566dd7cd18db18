/**
 * The packed form of a batch: {@code PackedStatements} are four columns of ids, which a {@code
 * TermTable} turns into ranges of UTF-8. Decoders and parsers fill them through one {@code
 * StatementsBuilder}.
 */
@NullMarked
package io.github.jellykafka.codec.internal.terms;

import org.jspecify.annotations.NullMarked;
