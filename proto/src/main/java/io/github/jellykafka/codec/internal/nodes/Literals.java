package io.github.jellykafka.codec.internal.nodes;

import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.impl.LiteralLabelFactory;
import org.apache.jena.sys.JenaSystem;

/** Builds typed literals equal to Jena's own, faster, and for any lexical form. */
public final class Literals {
  static {
    JenaSystem.init();
  }

  private Literals() {}

  /** The datatype of an IRI. An unknown one is not registered with Jena, which would keep it. */
  public static RDFDatatype datatype(String iri) {
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(iri);
    return known != null ? known : new BaseDatatype(iri);
  }

  /** The literal, with its lexical form untouched. */
  // Jena has only a deprecated way to take a value that is known.
  @SuppressWarnings({"deprecation", "ReferenceEquality"})
  public static Node typed(String lexicalForm, RDFDatatype datatype) {
    if (datatype == XSDDatatype.XSDstring) {
      return NodeFactory.createLiteralString(lexicalForm);
    }
    try {
      Object value = UsualValues.of(lexicalForm, datatype);
      if (value != null) {
        return NodeFactory.createLiteral(
            LiteralLabelFactory.createIncludingValue(lexicalForm, value, datatype));
      }
      Node illTyped = IllTypedNumber.literal(lexicalForm, datatype);
      return illTyped != null ? illTyped : NodeFactory.createLiteralDT(lexicalForm, datatype);
    } catch (RuntimeException | StackOverflowError e) {
      // Jena fails on some valid forms, such as a time with eleven decimals or a deep list. This is
      // the same term, with no value computed.
      return NodeFactory.createLiteralDT(lexicalForm, new BaseDatatype(datatype.getURI()));
    }
  }
}
