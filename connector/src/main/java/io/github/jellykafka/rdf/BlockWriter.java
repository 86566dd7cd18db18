package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Writes TriG, which without named graphs is Turtle. Neighbours share their graph, subject and
 * predicate, and the document is complete after every batch.
 */
final class BlockWriter extends TextWriter {
  private static final int MAX_PREFIXES = 1024;

  private final PrefixSpeller names;
  private Map<String, String> declared = Map.of();

  BlockWriter(OutputStream out) {
    this(new PrefixSpeller(), out);
  }

  private BlockWriter(PrefixSpeller names, OutputStream out) {
    super(names, out);
    this.names = names;
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    PackedStatements statements = TermSpeller.statementsOf(batch);
    Map<String, String> before = declared;
    byte[] declarations = declare(batch.prefixes());
    try {
      write(declarations, statements);
    } catch (RdfException e) {
      declared = before;
      names.usePrefixes(before);
      throw e;
    }
  }

  /** Starts to use the prefixes that are new, and returns the lines that declare them. */
  private byte[] declare(Map<String, String> prefixes) {
    for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
      String name = prefix.getKey();
      String namespace = prefix.getValue();
      if (declared.size() < MAX_PREFIXES
          && !namespace.equals(declared.get(name))
          && isSpellable(name, namespace)) {
        // A copy, since a refusal of the batch goes back to the earlier ones.
        declared = text.size() == 0 ? new LinkedHashMap<>(declared) : declared;
        declared.put(name, namespace);
        byte[] iri = namespace.getBytes(UTF_8);
        text.ascii("@prefix ").ascii(name).ascii(": <");
        speller.escapeIri(Arrays.copyOf(iri, iri.length + Long.BYTES), 0, iri.length);
        text.ascii("> .\n");
      }
    }
    if (text.size() > 0) {
      names.usePrefixes(declared);
    }
    return text.copyFrom(0);
  }

  /** Prefixes are only for display, so one that Turtle cannot spell is left out. */
  private static boolean isSpellable(String name, String namespace) {
    return (name.isEmpty() || (Character.isLetter(name.charAt(0)) && BlankLabels.isName(name)))
        && TermRules.hasScheme(namespace)
        && !TermRules.hasLoneSurrogate(namespace);
  }

  @Override
  void statement(PackedStatements statements, int row) {
    TermTable terms = statements.terms();
    if (row == 0 || !terms.same(statements.graph(row - 1), statements.graph(row))) {
      startGraph(statements, row);
    } else if (!terms.same(statements.subject(row - 1), statements.subject(row))) {
      text.ascii(" .\n");
      subjectAndPredicate(statements, row);
    } else if (!terms.same(statements.predicate(row - 1), statements.predicate(row))) {
      text.ascii(" ;\n    ");
      speller.predicate(statements.predicate(row));
    } else {
      text.ascii(" ,");
    }
    text.ascii(' ');
    speller.term(statements.object(row));
    if (row == statements.size() - 1) {
      endGraph(statements.graph(row));
    }
  }

  private void startGraph(PackedStatements statements, int row) {
    if (row > 0) {
      endGraph(statements.graph(row - 1));
    }
    if (statements.graph(row) != TermTable.NONE) {
      speller.graph(statements.graph(row));
      text.ascii(" {\n");
    }
    subjectAndPredicate(statements, row);
  }

  private void subjectAndPredicate(PackedStatements statements, int row) {
    if (statements.graph(row) != TermTable.NONE) {
      text.ascii("  ");
    }
    speller.subject(statements.subject(row));
    text.ascii(' ');
    speller.predicate(statements.predicate(row));
  }

  private void endGraph(int graph) {
    text.ascii(graph == TermTable.NONE ? " .\n" : " .\n}\n");
  }
}
