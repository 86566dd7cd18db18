package io.github.jellykafka.codec.internal.nodes;

import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;

/**
 * Builds literals such as {@code "5.494,56"^^xsd:decimal} without the two exceptions that Jena
 * throws and catches for each, which take as long as fifty statements. Jena is given an object of
 * this class as both value and datatype, finds that it is no number, asks it for the lexical form
 * and the real datatype, and keeps neither it nor a value.
 */
final class IllTypedNumber extends BaseDatatype {
  private final String lexicalForm;
  private final RDFDatatype datatype;

  private IllTypedNumber(String lexicalForm, RDFDatatype datatype) {
    super(datatype.getURI());
    this.lexicalForm = lexicalForm;
    this.datatype = datatype;
  }

  /** The literal, or null unless it is an integer or decimal with a character that none has. */
  @SuppressWarnings("ReferenceEquality") // Only Jena's own datatypes are known to refuse these.
  static @Nullable Node literal(String lexicalForm, RDFDatatype datatype) {
    if (datatype != XSDDatatype.XSDdecimal && datatype != XSDDatatype.XSDinteger) {
      return null;
    }
    for (int i = 0; i < lexicalForm.length(); i++) {
      char character = lexicalForm.charAt(i);
      if (character > ' ' && "0123456789+-.".indexOf(character) < 0) {
        IllTypedNumber number = new IllTypedNumber(lexicalForm, datatype);
        return NodeFactory.createLiteralByValue(number, number);
      }
    }
    return null;
  }

  @Override
  public @Nullable Object cannonicalise(Object value) {
    return null;
  }

  @Override
  public RDFDatatype normalizeSubType(Object value, RDFDatatype given) {
    return datatype;
  }

  @Override
  public String unparse(Object value) {
    return lexicalForm;
  }
}
