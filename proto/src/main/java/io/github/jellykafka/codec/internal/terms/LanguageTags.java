package io.github.jellykafka.codec.internal.terms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Language tags in the letter case that Jena gives them, and base directions as numbers. */
public final class LanguageTags {
  public static final int NO_DIRECTION = 0;
  public static final int LTR = 1;
  public static final int RTL = 2;

  private static final int KEPT = 1024;
  private static final int KEPT_LENGTH = 64;

  private final Map<String, byte[]> known = new HashMap<>();

  LanguageTags() {}

  /** A direction as RDF spells it; empty for none. */
  public static String spell(int direction) {
    return switch (direction) {
      case LTR -> "ltr";
      case RTL -> "rtl";
      default -> "";
    };
  }

  /** Whether a tag looks like {@code en} or {@code en-GB}. Jena leaves those as they are. */
  static boolean isPlain(byte[] tag, int from, int to) {
    boolean region = to - from > 3 && tag[to - 3] == '-' && isAll(tag, to - 2, to, 'A', 'Z');
    int end = region ? to - 3 : to;
    return (end - from == 2 || end - from == 3) && isAll(tag, from, end, 'a', 'z');
  }

  private static boolean isAll(byte[] tag, int from, int to, char lowest, char highest) {
    for (int at = from; at < to; at++) {
      if (tag[at] < lowest || tag[at] > highest) {
        return false;
      }
    }
    return true;
  }

  /** The tag as Jena spells it, or null if Jena would refuse it or change more than its case. */
  byte @Nullable [] canonical(String tag) {
    byte[] canonical = known.get(tag);
    if (canonical != null) {
      return canonical;
    }
    String spelled = JenaRules.spelling(tag);
    if (tag.isEmpty() || spelled == null || !spelled.equalsIgnoreCase(tag)) {
      return null;
    }
    canonical = spelled.getBytes(UTF_8);
    if (known.size() == KEPT) {
      known.clear();
    }
    if (tag.length() <= KEPT_LENGTH) {
      known.put(tag, canonical);
    }
    return canonical;
  }
}
