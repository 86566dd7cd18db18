package io.github.jellykafka.connect.sparql.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** 64-bit fingerprints of solutions. */
final class Fingerprints {
  private Fingerprints() {}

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
}
