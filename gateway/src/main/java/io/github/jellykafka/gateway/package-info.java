/** The connectors that serve topics to live clients and take RDF from them. */
@NullMarked
package io.github.jellykafka.gateway;

import org.jspecify.annotations.NullMarked;
