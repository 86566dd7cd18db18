package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.RdfSyntax.NQUADS;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** UTF-16 goes wholly through Jena's parser, which makes it the judge of the path for bytes. */
class LineParserTest {
  private static final RdfInput INPUT = RdfInput.of(NQUADS).keepingLabels();
  private static final String EDITS = " \t\"'<>()_:.-^@\\#aé1";

  private static Optional<List<Quad>> outcome(byte[] document) {
    try {
      return Optional.of(INPUT.read(document).quads());
    } catch (RdfException e) {
      return Optional.empty();
    }
  }

  @Test
  void agreesWithJenaOnDamagedLines() {
    Random random = new Random(1);
    int accepted = 0;
    for (Quad quad : new RandomRdf(2).quads(20_000, true)) {
      String good = RdfOutput.toText(NQUADS, RdfBatch.of(List.of(quad))).replace("😀", "");
      StringBuilder line = new StringBuilder(good.strip());
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(line.length());
        if (random.nextBoolean()) {
          line.deleteCharAt(at);
        } else {
          line.insert(at, EDITS.charAt(random.nextInt(EDITS.length())));
        }
      }
      // The good line before it fills the cache with terms that are nearly the same.
      String text = good + line;
      Optional<List<Quad>> ours = outcome(text.getBytes(UTF_8));
      assertThat(ours).as(text).isEqualTo(outcome(("\uFEFF" + text).getBytes(UTF_16LE)));
      accepted += ours.isPresent() ? 1 : 0;
    }
    assertThat(accepted).isBetween(2000, 18_000);
  }

  @Test
  void readsTheSameHoweverTheBytesArrive() throws IOException {
    List<Quad> quads = new RandomRdf(3).quads(5000, true);
    byte[] document = RdfOutput.toBytes(NQUADS, RdfBatch.of(quads));
    Random random = new Random(4);
    InputStream trickle =
        new ByteArrayInputStream(document) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1 + random.nextInt(300)));
          }
        };
    assertThat(INPUT.read(trickle).quads()).isEqualTo(quads);
  }

  @Test
  void readsLongLinesOldMacLineEndsAndJoinedFiles() {
    String value = "x".repeat(1 << 20);
    RdfBatch batch = INPUT.read("<a:s> <a:p> \"" + value + "\" .\r\uFEFF<a:s> <a:p> _:a.b.\r");
    assertThat(batch.quads().get(0).getObject().getLiteralLexicalForm()).isEqualTo(value);
    assertThat(batch.quads().get(1).getObject().getBlankNodeLabel()).isEqualTo("a.b");
  }
}
