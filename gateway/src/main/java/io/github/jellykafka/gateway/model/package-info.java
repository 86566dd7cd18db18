/** The values that all parts of the gateway share. */
@NullMarked
package io.github.jellykafka.gateway.model;

import org.jspecify.annotations.NullMarked;
