package io.github.jellykafka.codec;

import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.jspecify.annotations.Nullable;

/** Language tags in the letter case that Jena gives them, and base directions as numbers. */
final class LanguageTags {
  static final int RTL = 2;
  private static final int LTR = 1;
  private static final int KEPT = 1024;
  private static final int KEPT_LENGTH = 64;

  private final Map<String, String> known = new HashMap<>();

  static int number(@Nullable TextDirection direction) {
    if (direction == null) {
      return 0;
    }
    return direction == TextDirection.LTR ? LTR : RTL;
  }

  static @Nullable TextDirection direction(int number) {
    if (number == 0) {
      return null;
    }
    return number == LTR ? TextDirection.LTR : TextDirection.RTL;
  }

  /** The tag as Jena spells it, or null if Jena would refuse it or change more than its case. */
  @Nullable String canonical(String tag) {
    String canonical = known.get(tag);
    if (canonical != null) {
      return canonical;
    }
    try {
      canonical = NodeFactory.createLiteralLang("", tag).getLiteralLanguage();
    } catch (RuntimeException e) {
      return null;
    }
    if (tag.isEmpty() || !canonical.equalsIgnoreCase(tag)) {
      return null;
    }
    if (known.size() == KEPT) {
      known.clear();
    }
    if (tag.length() <= KEPT_LENGTH) {
      known.put(tag, canonical);
    }
    return canonical;
  }
}
