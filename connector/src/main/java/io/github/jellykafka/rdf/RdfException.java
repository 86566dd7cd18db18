package io.github.jellykafka.rdf;

import org.jspecify.annotations.Nullable;

/** Input that is not valid in its syntax, or RDF that a syntax cannot hold. */
public class RdfException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_QUOTED = 300;

  private final long line;
  private final long column;
  private final String problem;

  public RdfException(String message) {
    this(0, 0, message);
  }

  public RdfException(String message, Throwable cause) {
    this(message);
    initCause(cause);
  }

  private RdfException(long line, long column, String problem) {
    super((line < 1 ? "" : "line " + line + ", column " + Math.max(column, 1) + ": ") + problem);
    this.line = line;
    this.column = column;
    this.problem = problem;
  }

  /** An error at a position, which parsers give as less than 1 when they do not know it. */
  static RdfException at(long line, long column, @Nullable String problem) {
    return new RdfException(line, column, quote(problem));
  }

  /** This error, from a parser that was not given the first lines of the document. */
  RdfException afterLines(long lines) {
    return new RdfException(lines + line, column, problem);
  }

  /** Users' text made fit for one line of a log. */
  static String quote(@Nullable Object value) {
    String text = String.valueOf(value);
    String start = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return start.replaceAll("\\p{Cntrl}", " ");
  }
}
