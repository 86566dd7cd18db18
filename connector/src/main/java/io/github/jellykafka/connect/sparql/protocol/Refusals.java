package io.github.jellykafka.connect.sparql.protocol;

import org.apache.kafka.connect.errors.DataException;

/** Messages about a user's text, which stays short and on one line in them. */
public final class Refusals {
  private static final int MAX_QUOTED = 200;

  private Refusals() {}

  /** An error that quotes a user's text. */
  public static DataException of(String reason, String text) {
    return new DataException(quoting(reason, text));
  }

  /** A reason and the user's text that it is about. */
  public static String quoting(String reason, String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return reason + ": " + shown.replaceAll("\\p{Cntrl}", "?");
  }
}
