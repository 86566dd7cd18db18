package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.wire.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells terms as Turtle does: an IRI in a declared namespace becomes a prefixed name. */
final class PrefixSpeller extends TermSpeller {
  /** An IRI of more characters is written in full. */
  private static final int LONGEST_ABBREVIATED = 256;

  private final Map<Namespace, String> prefixes = new HashMap<>();

  PrefixSpeller() {
    super(new TextBuffer());
  }

  /** Abbreviates IRIs with these prefixes (name to namespace), from the next text on. */
  void usePrefixes(Map<String, String> declared) {
    prefixes.clear();
    for (Map.Entry<String, String> prefix : declared.entrySet()) {
      byte[] namespace = prefix.getValue().getBytes(UTF_8);
      prefixes.put(new Namespace(namespace, 0, namespace.length), prefix.getKey());
    }
    forgetSpellings();
  }

  @Override
  protected void iri(int id) {
    if (prefixes.isEmpty() || isLong(id) || !abbreviate(id)) {
      super.iri(id);
    }
  }

  private boolean isLong(int iri) {
    return terms().textLength(iri) > LONGEST_ABBREVIATED
        && terms().text(iri).length() > LONGEST_ABBREVIATED;
  }

  /** Adds the IRI as a prefixed name, if it has one. */
  private boolean abbreviate(int iri) {
    // The text's free end serves to join the IRI's two parts.
    int start = text.size();
    text.appendText(terms(), iri);
    byte[] bytes = text.array();
    int end = text.size();
    int local = end;
    while (local > start && BlankLabels.isInNames(bytes[local - 1])) {
      local--;
    }
    boolean splits =
        local > start
            && (bytes[local - 1] == '/' || bytes[local - 1] == '#')
            && (local == end || bytes[local] != '-');
    String prefix = splits ? prefixes.get(new Namespace(bytes, start, local)) : null;
    if (prefix == null) {
      text.cutTo(start);
      return false;
    }
    text.ascii(prefix).ascii(':').repeat(local, end);
    text.remove(start, end);
    return true;
  }

  /** A range of bytes as a key, which spares making a string of each IRI. */
  private static final class Namespace {
    private final byte[] bytes;
    private final int from;
    private final int length;

    Namespace(byte[] bytes, int from, int to) {
      this.bytes = bytes;
      this.from = from;
      this.length = to - from;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Namespace that
          && length == that.length
          && Bytes.equal(bytes, from, that.bytes, that.from, length);
    }

    @Override
    public int hashCode() {
      return Bytes.hash(bytes, from, from + length);
    }
  }
}
