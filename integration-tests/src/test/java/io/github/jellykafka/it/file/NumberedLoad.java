package io.github.jellykafka.it.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/**
 * Feeds files of numbered statements to a source, and tallies those in a sink's files. Every file
 * uses the same blank node labels, and each node's statements span many records.
 */
final class NumberedLoad {
  private static final int STATEMENTS_PER_NODE = 1000;

  private final Path in;
  private final Path out;
  private final Set<Path> tallied = new HashSet<>();
  private final BitSet arrived = new BitSet();
  private final Map<Integer, Set<String>> labels = new HashMap<>();
  private int fed;
  private long copies;

  NumberedLoad(Path in, Path out) {
    this.in = in;
    this.out = out;
  }

  /** Makes a file appear. The count is a multiple of 1000. */
  synchronized void feed(int statements) {
    Path hidden = in.resolve(".next");
    try {
      try (Writer text = Files.newBufferedWriter(hidden)) {
        for (int i = 0; i < statements; i++) {
          text.write("_:b" + i / STATEMENTS_PER_NODE + " <a:p> \"" + (fed + i) + "\" <a:g> .\n");
        }
      }
      Files.move(hidden, in.resolve(fed + ".nq"), ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    fed += statements;
  }

  synchronized int fed() {
    return fed;
  }

  /** The statements in the sink's files, repeats included. */
  long copies() {
    FileConnectors.visible(out).stream().filter(tallied::add).forEach(this::tally);
    return copies;
  }

  boolean hasArrived() {
    return copies() >= fed() && arrived.nextClearBit(0) == fed();
  }

  void assertNodesNeitherSplitNorMerged() {
    assertThat(labels.values()).hasSize(fed() / STATEMENTS_PER_NODE).allMatch(s -> s.size() == 1);
    assertThat(new HashSet<>(labels.values())).hasSameSizeAs(labels.values());
  }

  private void tally(Path file) {
    RDFParser.source(file)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .parse(
            new StreamRDFBase() {
              @Override
              public void quad(Quad quad) {
                int number = Integer.parseInt(quad.getObject().getLiteralLexicalForm());
                arrived.set(number);
                copies++;
                labels
                    .computeIfAbsent(number / STATEMENTS_PER_NODE, node -> new HashSet<>())
                    .add(quad.getSubject().getBlankNodeLabel());
              }
            });
  }
}
