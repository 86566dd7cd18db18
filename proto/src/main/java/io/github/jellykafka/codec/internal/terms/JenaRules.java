package io.github.jellykafka.codec.internal.terms;

import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.impl.XSDBaseNumericType;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/**
 * Rare questions that Jena answers, so that any packed term can become a node. They stand apart
 * because starting Jena takes longer than reading a small file.
 */
final class JenaRules {
  static {
    JenaSystem.init();
  }

  private JenaRules() {}

  /** A language tag as a node would have it, or null if Jena refuses it. */
  static @Nullable String spelling(String tag) {
    try {
      return NodeFactory.createLiteralLang("", tag).getLiteralLanguage();
    } catch (RuntimeException refused) {
      return null;
    }
  }

  static boolean isNumeric(String datatype) {
    return TypeMapper.getInstance().getTypeByName(datatype) instanceof XSDBaseNumericType;
  }
}
