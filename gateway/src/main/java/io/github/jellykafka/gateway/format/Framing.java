package io.github.jellykafka.gateway.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;

/** How a transport sets items apart. */
public enum Framing {
  /** A Server-Sent Event for each item. */
  EVENTS,
  /** Parts of one document that never ends. */
  CHUNKS,
  /** A whole document. */
  DOCUMENT,
  /** A message for each Jelly frame. */
  FRAMES;

  /**
   * The entries as one run of bytes, for all but {@link #FRAMES}.
   *
   * @param first whether they start the reply
   */
  byte[] join(RdfSyntax syntax, List<Serialized.Entry> entries, boolean first) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (this == EVENTS) {
      entries.forEach(entry -> event(out, syntax, entry));
      return out.toByteArray();
    }
    boolean array = syntax == RdfSyntax.JSONLD;
    boolean opens = first || this == DOCUMENT;
    for (Serialized.Entry entry : entries) {
      if (array) {
        out.write(opens ? '[' : ',');
      }
      opens = false;
      for (byte[] part : entry.parts()) {
        if (syntax == RdfSyntax.JELLY) {
          length(out, part.length);
        }
        out.writeBytes(part);
      }
    }
    if (array && this == DOCUMENT) {
      out.write(']');
    }
    return out.toByteArray();
  }

  private static void event(ByteArrayOutputStream out, RdfSyntax syntax, Serialized.Entry entry) {
    Mark mark = entry.mark();
    if (mark.id() != null) {
      text(out, "id: " + mark.id() + "\n");
    }
    if (mark.isError()) {
      text(out, "event: error\ndata: " + mark.json() + "\n");
    } else if (!mark.isProgress()) {
      byte[] document = DOCUMENT.join(syntax, List.of(entry), true);
      String data =
          syntax.isText()
              ? new String(document, UTF_8)
              : Base64.getEncoder().encodeToString(document);
      data.lines().forEach(line -> text(out, "data: " + line + "\n"));
    }
    out.write('\n');
  }

  private static void text(ByteArrayOutputStream out, String text) {
    out.writeBytes(text.getBytes(UTF_8));
  }

  private static void length(ByteArrayOutputStream out, int length) {
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
