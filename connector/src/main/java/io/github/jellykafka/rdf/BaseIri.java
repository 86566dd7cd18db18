package io.github.jellykafka.rdf;

import java.util.regex.Pattern;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/**
 * Resolves relative IRIs. Jena is the judge, but it is slow to start and to ask, so a plain name
 * under a plain base is simply appended. Not thread-safe.
 */
final class BaseIri {
  private static final String NAME = "[A-Za-z0-9_][A-Za-z0-9_.~-]*+";
  private static final String HOST_LABEL = "[a-z][a-z0-9]{0,19}+(?:-[a-z0-9]{1,19}+){0,2}+";
  private static final Pattern PLAIN_BASE =
      Pattern.compile(
          "(?:https?://%1$s(?:\\.%1$s)*+|file://)/(?:%2$s/)*+(?:%2$s)?+"
              .formatted(HOST_LABEL, NAME));
  private static final Pattern PLAIN_REFERENCE =
      Pattern.compile("(?:%1$s/)*+(?:%1$s)?+(?:#[A-Za-z0-9_.~-]*+)?+".formatted(NAME));

  /** Longer texts are left to Jena, which has limits on the parts of an IRI. */
  private static final int PLAIN_LENGTH = 250;

  private final String base;
  private final boolean plain;
  private @Nullable IRIx parsed;

  BaseIri(String base) {
    this.base = base;
    this.plain = matches(PLAIN_BASE, base);
  }

  static String missingFor(String reference) {
    return "The relative IRI <" + reference + "> needs a base IRI";
  }

  /** Raises an {@link RdfException} unless this is an absolute IRI. */
  void check() {
    if (!plain) {
      try {
        if (parsed().isRelative()) {
          throw new RdfException("A base IRI needs a scheme, such as https:");
        }
      } catch (IRIException e) {
        throw new RdfException("Not a valid base IRI: " + RdfException.quote(e.getMessage()), e);
      }
    }
  }

  /** The absolute IRI, or an {@link RdfException} without a position. */
  String resolve(String reference) {
    if (plain && matches(PLAIN_REFERENCE, reference)) {
      boolean sameDocument = reference.isEmpty() || reference.charAt(0) == '#';
      return (sameDocument ? base : base.substring(0, base.lastIndexOf('/') + 1)) + reference;
    }
    try {
      return parsed().resolve(reference).str();
    } catch (IRIException e) {
      throw new RdfException("Cannot resolve <" + reference + ">: " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return base;
  }

  private IRIx parsed() {
    if (parsed == null) {
      JenaSystem.init();
      parsed = IRIx.create(base);
    }
    return parsed;
  }

  private static boolean matches(Pattern pattern, String text) {
    return text.length() <= PLAIN_LENGTH && pattern.matcher(text).matches();
  }
}
