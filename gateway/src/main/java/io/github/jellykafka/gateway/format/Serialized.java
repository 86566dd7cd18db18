package io.github.jellykafka.gateway.format;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.rdf.RdfException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Items in one format, not yet framed for a transport.
 *
 * @param failure why the item after the last entry, and so all later ones, are missing
 */
public record Serialized(List<Entry> entries, @Nullable Refusal failure) {
  /** An item's text is copied several times on its way to a connection. */
  private static final long MAX_TEXT_WEIGHT = Runtime.getRuntime().maxMemory() / 8;

  /** One item, or a mark alone, as {@link Format#write} gave it. */
  public record Entry(Mark mark, List<byte[]> parts) {}

  public static Serialized of(Format format, Mark mark) {
    return new Serialized(List.of(new Entry(mark, format.write(Mark.NO_STATEMENTS, mark))), null);
  }

  /** A window's items, or its progress if it has none. */
  public static Serialized of(Format format, Window window) {
    return format.isShared()
        ? window.shared(format, Serialized.class, () -> write(format, window), Serialized::bytes)
        : write(format, window);
  }

  public long bytes() {
    return entries.stream()
        .flatMap(entry -> entry.parts().stream())
        .mapToLong(part -> part.length)
        .sum();
  }

  private static Serialized write(Format format, Window window) {
    if (window.items().isEmpty()) {
      return of(format, Mark.progress(window.end()));
    }
    List<Entry> entries = new ArrayList<>();
    Position id = window.start();
    for (Item item : window.items()) {
      id = item.passedFrom(id);
      Mark mark = Mark.of(item, id);
      try {
        requireRoom(format, item);
        entries.add(new Entry(mark, format.write(item.batch(), mark)));
      } catch (RdfException | JellyException e) {
        String message =
            "The item %s does not fit the format: %s. Ask for another format, or resume from that id to skip it"
                .formatted(id, e.getMessage());
        return new Serialized(entries, new Refusal(Reason.NOT_ACCEPTABLE, message));
      }
    }
    return new Serialized(entries, null);
  }

  /** A small record can stand for more text than the heap holds. */
  private static void requireRoom(Format format, Item item) {
    if (format.syntax().isText() && item.weight() > MAX_TEXT_WEIGHT) {
      throw new RdfException("as text it would take too much of the server's memory");
    }
  }
}
