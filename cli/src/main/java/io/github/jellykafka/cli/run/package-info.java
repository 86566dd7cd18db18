/** {@code run}: a source, a real Connect worker and a target, for the length of one load. */
@NullMarked
package io.github.jellykafka.cli.run;

import org.jspecify.annotations.NullMarked;
