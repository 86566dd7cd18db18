/**
 * The way between packed statements and Jena's nodes: {@code NodePacker} in, {@code NodeMaker} out.
 * Whatever stays clear of this package never starts Jena.
 */
@NullMarked
package io.github.jellykafka.codec.internal.nodes;

import org.jspecify.annotations.NullMarked;
