package io.github.jellykafka.it;

import static java.util.Comparator.comparing;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * Matches statements up to a renaming of blank nodes, one connected group at a time. Hashes of a
 * node's surroundings only propose a renaming: a match counts once that renaming, applied, gives
 * exactly the other group.
 */
final class Isomorphism {
  private Isomorphism() {}

  /** The statements of both sides that have no counterpart. Each must have a blank node. */
  static List<Quad> unmatched(Set<Quad> left, Set<Quad> right) {
    Map<Long, Deque<Group>> candidates = new HashMap<>();
    for (Group group : groups(right)) {
      candidates.computeIfAbsent(group.signature(), key -> new ArrayDeque<>()).add(group);
    }
    List<Quad> unmatched = new ArrayList<>();
    for (Group group : groups(left)) {
      if (!removeMatch(group, candidates.getOrDefault(group.signature(), new ArrayDeque<>()))) {
        unmatched.addAll(group.quads());
      }
    }
    candidates.values().forEach(rest -> rest.forEach(group -> unmatched.addAll(group.quads())));
    return unmatched;
  }

  /** A statement's blank nodes in order, those inside triple terms included. */
  static List<Node> blanksOf(Quad quad) {
    List<Node> blanks = new ArrayList<>(2);
    BlankNodes.mapTerms(
        quad,
        node -> {
          if (node.isBlank()) {
            blanks.add(node);
          }
          return node;
        });
    return blanks;
  }

  private static boolean removeMatch(Group group, Deque<Group> candidates) {
    for (var each = candidates.iterator(); each.hasNext(); ) {
      if (group.matches(each.next())) {
        each.remove();
        return true;
      }
    }
    return false;
  }

  private static List<Group> groups(Set<Quad> quads) {
    Map<Node, List<Quad>> uses = new HashMap<>();
    for (Quad quad : quads) {
      blanksOf(quad).forEach(n -> uses.computeIfAbsent(n, key -> new ArrayList<>()).add(quad));
    }
    List<Group> groups = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    for (Node start : uses.keySet()) {
      if (!seen.add(start)) {
        continue;
      }
      Set<Quad> members = new LinkedHashSet<>();
      Map<Node, Long> colours = new LinkedHashMap<>();
      Deque<Node> pending = new ArrayDeque<>(List.of(start));
      while (!pending.isEmpty()) {
        Node node = pending.remove();
        colours.put(node, 0L);
        for (Quad quad : uses.get(node)) {
          if (members.add(quad)) {
            blanksOf(quad).stream().filter(seen::add).forEach(pending::add);
          }
        }
      }
      groups.add(new Group(members, colours).refined());
    }
    return groups;
  }

  private static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 23) + value + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /**
   * Statements connected by blank nodes. Nodes of different colours cannot stand for each other.
   */
  private record Group(Set<Quad> quads, Map<Node, Long> colours) {

    long signature() {
      return colours.values().stream().mapToLong(colour -> mix(quads.size(), colour)).sum();
    }

    boolean matches(Group other) {
      if (signature() != other.signature() || colours.size() != other.colours.size()) {
        return false;
      }
      List<Node> mine = byColour();
      List<Node> theirs = other.byColour();
      if (renames(mine, theirs, other)) {
        return true;
      }
      // Nodes of one colour were paired wrongly, or not at all: try each partner for one of them.
      for (int i = 1; i < mine.size(); i++) {
        Long colour = colours.get(mine.get(i));
        if (colour.equals(colours.get(mine.get(i - 1)))) {
          Group fixed = singleOut(mine.get(i));
          return theirs.stream()
              .filter(node -> other.colours.get(node).equals(colour))
              .anyMatch(node -> fixed.matches(other.singleOut(node)));
        }
      }
      return false;
    }

    /** Recolours each node by its statements until that tells no more nodes apart. */
    Group refined() {
      Group current = this;
      while (true) {
        Map<Node, Long> next = new LinkedHashMap<>(current.colours);
        for (Quad quad : quads) {
          long hash = mix(current.hash(quad.getGraph()), current.hash(quad.asTriple()));
          int position = 0;
          for (Node node : blanksOf(quad)) {
            next.merge(node, mix(hash, position++), Long::sum);
          }
        }
        boolean stable =
            new HashSet<>(next.values()).size() <= new HashSet<>(current.colours.values()).size();
        current = new Group(quads, next);
        if (stable) {
          return current;
        }
      }
    }

    private boolean renames(List<Node> from, List<Node> to, Group other) {
      Map<Node, Node> renaming = new HashMap<>();
      for (int i = 0; i < from.size(); i++) {
        renaming.put(from.get(i), to.get(i));
      }
      return quads.size() == other.quads.size()
          && quads.stream()
              .map(quad -> BlankNodes.mapTerms(quad, node -> renaming.getOrDefault(node, node)))
              .allMatch(other.quads::contains);
    }

    private Group singleOut(Node node) {
      Map<Node, Long> next = new LinkedHashMap<>(colours);
      next.put(node, mix(next.get(node), -7));
      return new Group(quads, next).refined();
    }

    private List<Node> byColour() {
      return colours.keySet().stream().sorted(comparing(colours::get)).toList();
    }

    private long hash(Triple triple) {
      return mix(
          mix(mix(1, hash(triple.getSubject())), hash(triple.getPredicate())),
          hash(triple.getObject()));
    }

    private long hash(Node node) {
      if (node.isBlank()) {
        return colours.get(node);
      }
      return node.isTripleTerm() ? hash(node.getTriple()) : node.hashCode();
    }
  }
}
