package io.github.jellykafka.gateway.format;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The formats of one server. Clients that are given the same instance share its bytes. */
public final class Formats {
  /** The syntaxes on offer, the one for a client without a preference first. */
  public static final List<RdfSyntax> SYNTAXES =
      List.of(RdfSyntax.NQUADS, RdfSyntax.JELLY, RdfSyntax.TRIG, RdfSyntax.JSONLD);

  /** Clients choose options freely, so only this many sets of them are kept. */
  private static final int SHARED_OPTIONS = 16;

  private final Format jsonLd = new JsonLdFormat();
  private final Map<JellyOptions, Format> columns = new HashMap<>();
  private final Format usualJelly = jelly(JellyOptions.columns());

  /** The format for one of {@link #SYNTAXES}. */
  public Format of(RdfSyntax syntax) {
    return switch (syntax) {
      case JELLY -> usualJelly;
      case JSONLD -> jsonLd;
      default -> new TextFormat(syntax);
    };
  }

  /** Frames of columns stand alone. Rows build on earlier frames, so each client gets its own. */
  public synchronized Format jelly(JellyOptions options) {
    if (options.columnar() && (columns.size() < SHARED_OPTIONS || columns.containsKey(options))) {
      return columns.computeIfAbsent(options, shared -> new JellyFormat(shared, true));
    }
    return new JellyFormat(options, false);
  }
}
