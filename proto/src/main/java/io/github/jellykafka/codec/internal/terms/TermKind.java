package io.github.jellykafka.codec.internal.terms;

/** Kinds of term. The first four are numbered as in a column's {@code kinds}. */
public final class TermKind {
  public static final int IRI = 0;
  public static final int LITERAL = 1;
  public static final int BLANK = 2;
  public static final int TRIPLE = 3;
  public static final int DEFAULT_GRAPH = 4;
  public static final int UNSET = 5;

  /** In a table, what the text of IRIs or blank nodes starts with. */
  public static final int HEAD = 6;

  /** In a table, a language tag with its base direction. */
  public static final int LANGUAGE = 7;

  /** The members of a term's oneof in field order: in a triple, and for a graph. */
  private static final int[] MEMBERS = {IRI, BLANK, LITERAL, TRIPLE};

  private static final int[] GRAPH_MEMBERS = {IRI, BLANK, DEFAULT_GRAPH, LITERAL};

  private static final int[] MEMBER_OF = {0, 2, 1, 3, -1};
  private static final int[] GRAPH_MEMBER_OF = {0, 3, 1, -1, 2};

  private TermKind() {}

  /** The kind that the oneof's member, counted from 0, holds. */
  public static int ofMember(Position position, int member) {
    return (position == Position.GRAPH ? GRAPH_MEMBERS : MEMBERS)[member];
  }

  /** The oneof's member, counted from 0, that holds this kind; -1 if none does. */
  public static int member(Position position, int kind) {
    return (position == Position.GRAPH ? GRAPH_MEMBER_OF : MEMBER_OF)[kind];
  }

  public static String describe(int kind) {
    return switch (kind) {
      case IRI -> "an IRI";
      case LITERAL -> "a literal";
      case BLANK -> "a blank node";
      default -> "a triple term";
    };
  }
}
