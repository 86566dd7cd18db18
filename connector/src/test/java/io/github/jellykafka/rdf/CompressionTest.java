package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressionTest {
  private static byte[] members(Compression compression, int count) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      try (OutputStream member = compression.compress(bytes)) {
        member.write(("<a:s> <a:p> \"" + i + "\" .\n").getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static List<Quad> read(Compression compression, byte[] file) throws IOException {
    List<Quad> quads = new ArrayList<>();
    String name = "data.nt" + compression.suffix().toUpperCase(Locale.ROOT);
    RdfInput.of(RdfSyntax.NTRIPLES)
        .parse(
            name, new ByteArrayInputStream(file), (RdfBatch batch) -> quads.addAll(batch.quads()));
    return quads;
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryMember(Compression compression) throws IOException {
    assertThat(read(compression, members(compression, 3))).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void refusesAFileCutAnywhereWithinAMember(Compression compression) throws IOException {
    byte[] whole = members(compression, 2);
    int boundary = members(compression, 1).length;
    for (int length = 0; length < whole.length; length++) {
      if (length != boundary) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> read(compression, cut), "%d bytes", length)
            .isInstanceOf(IOException.class)
            .hasMessageContainingAll("data.nt", "cut short");
      }
    }
  }

  @Test
  void findsSyntaxesByNameExtensionAndMediaType() {
    assertThat(RdfSyntax.byFileName("/a.b/Data.NQ.Zstd")).contains(RdfSyntax.NQUADS);
    assertThat(RdfSyntax.byFileName("nt")).isEmpty();
    assertThat(RdfSyntax.byFileName("data.gz")).isEmpty();
    assertThat(RdfSyntax.byName("RDF/XML")).contains(RdfSyntax.RDFXML);
    assertThat(RdfSyntax.byMediaType("Text/Turtle ; charset=utf-8")).contains(RdfSyntax.TURTLE);
  }
}
