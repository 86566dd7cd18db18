/** What both SPARQL connectors share: HTTP, authentication, retries and terms as text. */
@NullMarked
package io.github.jellykafka.connect.sparql.protocol;

import org.jspecify.annotations.NullMarked;
