package io.github.jellykafka.gateway.memory;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Bounds the characters that a document's JSON-LD contexts can add to one key or value. */
final class ContextGrowth {
  /** Beyond so many, definitions are only summed, so that the scan itself stays small. */
  private static final int REMEMBERED = 20_000;

  /** A term, and the one that its definition may build on. */
  private record Link(String term, String prefix) {}

  private record Lengths(long longest, long sum) {}

  private final Map<Link, Lengths> links = new HashMap<>();
  private long forgotten;
  private long forgottenLength;

  /** A relative {@code @vocab} or {@code @base} adds to the one before it, at each level. */
  private long relativeRoots;

  void define(String term, String text) {
    int colon = text.indexOf(':');
    if (colon < 0 && (term.equals("@vocab") || term.equals("@base"))) {
      relativeRoots += text.length();
    }
    if (links.size() >= REMEMBERED) {
      forgotten++;
      forgottenLength += text.length();
      return;
    }
    links.merge(
        new Link(term, colon < 0 ? text : text.substring(0, colon)),
        new Lengths(text.length(), text.length()),
        (one, other) ->
            new Lengths(Math.max(one.longest(), other.longest()), one.sum() + other.sum()));
  }

  long terms() {
    return links.size() + forgotten;
  }

  /**
   * A chain of definitions has a first, a last, and between them only those that link both ways.
   */
  long longest(int levels) {
    Set<String> terms = links.keySet().stream().map(Link::term).collect(toSet());
    Set<String> prefixes = links.keySet().stream().map(Link::prefix).collect(toSet());
    long longest = 0;
    long between = 0;
    for (Map.Entry<Link, Lengths> link : links.entrySet()) {
      longest = Math.max(longest, link.getValue().longest());
      if (prefixes.contains(link.getKey().term()) && terms.contains(link.getKey().prefix())) {
        between += link.getValue().sum();
      }
    }
    return 2 * longest + between + forgottenLength + relativeRoots * levels;
  }
}
