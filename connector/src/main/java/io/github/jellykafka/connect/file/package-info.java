/** The connectors that read RDF files into a topic and write a topic into RDF files. */
@NullMarked
package io.github.jellykafka.connect.file;

import org.jspecify.annotations.NullMarked;
