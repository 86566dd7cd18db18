package io.github.jellykafka.connect.sparql.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** A set of 64-bit fingerprints of solutions, at 11 to 22 bytes each. */
final class Fingerprints {
  private long[] slots = new long[1024];
  private int size;

  /**
   * A solution's fingerprint, never 0. Stored offsets hold sums of these, so it must not change.
   *
   * @param withLabels whether blank nodes keep their labels from one reply to the next
   */
  static long of(Binding solution, List<Var> variables, boolean withLabels) {
    StringBuilder text = new StringBuilder();
    variables.forEach(variable -> append(text, solution.get(variable), withLabels));
    long hash = MurmurHash3.hash128x64(text.toString().getBytes(UTF_8))[0];
    return hash == 0 ? 1 : hash;
  }

  private static void append(StringBuilder text, @Nullable Node term, boolean withLabels) {
    if (term == null) {
      text.append('-');
    } else if (term.isURI()) {
      text.append('<').append(term.getURI());
    } else if (term.isBlank()) {
      text.append('_').append(withLabels ? term.getBlankNodeLabel() : "");
    } else if (term.isTripleTerm()) {
      Triple triple = term.getTriple();
      append(text.append('('), triple.getSubject(), withLabels);
      append(text, triple.getPredicate(), withLabels);
      append(text, triple.getObject(), withLabels);
    } else {
      String form = term.getLiteralLexicalForm();
      text.append(form.length()).append('"').append(form).append(term.getLiteralDatatypeURI());
      text.append('@').append(term.getLiteralLanguage());
      text.append(
          term.getLiteralBaseDirection() == null ? "" : term.getLiteralBaseDirection().direction());
    }
    text.append('\n');
  }

  /** Whether it is new. */
  boolean add(long fingerprint) {
    if (size > slots.length / 4 * 3) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (long kept : old) {
        if (kept != 0) {
          slots[slotOf(kept)] = kept;
        }
      }
    }
    int slot = slotOf(fingerprint);
    if (slots[slot] != 0) {
      return false;
    }
    slots[slot] = fingerprint;
    size++;
    return true;
  }

  int size() {
    return size;
  }

  private int slotOf(long fingerprint) {
    int slot = (int) fingerprint & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != fingerprint) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
