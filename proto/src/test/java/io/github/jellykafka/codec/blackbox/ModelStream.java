package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.triple;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.proto.LogicalStreamType;
import io.github.jellykafka.proto.RdfDefaultGraph;
import io.github.jellykafka.proto.RdfIri;
import io.github.jellykafka.proto.RdfLiteral;
import io.github.jellykafka.proto.RdfNamespaceDeclaration;
import io.github.jellykafka.proto.RdfStreamFrame;
import io.github.jellykafka.proto.RdfStreamOptions;
import io.github.jellykafka.proto.RdfStreamType;
import io.github.jellykafka.proto.RdfVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;

/**
 * A slow, plain Jelly reader on the generated classes, which shares no decoding with the codec. It
 * is lenient only where docs/record-format.md says that the codec is.
 */
final class ModelStream {
  /** The stream breaks a rule. */
  static final class Invalid extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** One lookup table. */
  static final class Table {
    private final Map<Integer, String> entries = new HashMap<>();
    private final int size;
    private int last;

    Table(int size, int least, int most) {
      require(size >= least && size <= most);
      this.size = size;
    }

    void set(int id, String value) {
      last = id == 0 ? last + 1 : id;
      require(last >= 1 && last <= size);
      entries.put(last, value);
    }

    String get(int id) {
      require(entries.containsKey(id));
      return entries.get(id);
    }
  }

  /** An IRI sequence. */
  final class Sequence {
    private int prefix;
    private int name;

    Node next(int prefixId, int nameId) {
      prefix = prefixId == 0 ? prefix : prefixId;
      name = nameId == 0 ? name + 1 : nameId;
      return iri((prefix == 0 ? "" : prefixes.get(prefix)) + names.get(name));
    }

    /** The term at a position of a triple, quad or triple term; null if it is unset. */
    Node term(Message statement, String position) {
      for (Map.Entry<FieldDescriptor, Object> field : statement.getAllFields().entrySet()) {
        if (field.getKey().getName().startsWith(position + "_")) {
          return term(field.getValue());
        }
      }
      return null;
    }

    Node term(Object value) {
      if (value instanceof RdfIri iri) {
        return next(iri.getPrefixId(), iri.getNameId());
      }
      if (value instanceof String label) {
        return blank(label);
      }
      if (value instanceof RdfLiteral literal) {
        return literal(literal);
      }
      if (value instanceof RdfDefaultGraph) {
        return Quad.defaultGraphIRI;
      }
      require(!columnar() || options.getRdfVersionValue() % 3 == 0);
      Node subject = term((Message) value, "s");
      Node predicate = term((Message) value, "p");
      Node object = term((Message) value, "o");
      require(subject != null && predicate != null && object != null);
      return triple(subject, predicate, object);
    }

    void declare(RdfNamespaceDeclaration namespace) {
      require(namespace.hasValue() && options.getVersion() >= 2);
      namespaces.put(namespace.getName(), term(namespace.getValue()).getURI());
    }
  }

  RdfStreamOptions options;
  Table names;
  Table prefixes;
  Table datatypes;
  private final List<Quad> quads = new ArrayList<>();
  private final Map<String, String> namespaces = new LinkedHashMap<>();
  private final ModelRows rows = new ModelRows(this);
  private int message;

  /** Blank node labels are kept in flat streams. In others, compare up to a renaming. */
  static RdfBatch read(List<RdfStreamFrame> frames) {
    ModelStream stream = new ModelStream();
    frames.forEach(stream::readFrame);
    return RdfBatch.of(stream.quads, stream.namespaces);
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new Invalid();
    }
  }

  void add(Node subject, Node predicate, Node object, Node graph) {
    require(subject != null && predicate != null && object != null && graph != null);
    boolean scoped = options.getStreamTypeValue() == 1 || options.getLogicalTypeValue() % 10 > 2;
    quads.add(
        BlankNodes.mapTerms(
            Quad.create(graph, subject, predicate, object),
            node ->
                scoped && node.isBlank() ? blank(message + "/" + node.getBlankNodeLabel()) : node));
  }

  void closeMessage() {
    message++;
  }

  Node literal(RdfLiteral literal) {
    int direction = literal.getDirectionValue();
    if (literal.hasLangtag()) {
      require(!literal.getLangtag().isEmpty() && direction >= 0 && direction <= 2);
      require(direction == 0 || (columnar() && options.getRdfVersionValue() != 1));
      String[] directions = {null, "ltr", "rtl"};
      return tagged(literal.getLex(), literal.getLangtag(), directions[direction]);
    }
    require(direction == 0);
    if (!literal.hasDatatype()) {
      return string(literal.getLex());
    }
    String datatype = datatypes.get(literal.getDatatype());
    Set<String> needTags = Set.of(RDF.langString.getURI(), RDF.dirLangString.getURI());
    require(!columnar() || !needTags.contains(datatype));
    // Jena compares literals by their datatype's IRI, and fails to compute some values.
    return NodeFactory.createLiteralDT(literal.getLex(), new BaseDatatype(datatype));
  }

  private boolean columnar() {
    return options.getVersion() == 3;
  }

  private void readFrame(RdfStreamFrame frame) {
    if (frame.getRowsCount() == 0 && frame.getColumns().getSerializedSize() == 0) {
      return;
    }
    if (options == null || (columnar() && frame.getRowsCount() > 0)) {
      require(frame.getRowsCount() > 0 && frame.getRows(0).hasOptions());
      start(frame.getRows(0).getOptions());
    }
    if (columnar()) {
      require(frame.getRowsCount() <= 1);
      new ModelColumns(this).read(frame.getColumns());
    } else {
      require(!frame.hasColumns());
      frame.getRowsList().forEach(rows::read);
      closeMessage();
    }
  }

  private void start(RdfStreamOptions next) {
    if (options != null) {
      require(next.getVersion() == options.getVersion());
      require(next.getPhysicalTypeValue() == options.getPhysicalTypeValue());
      require(next.getStreamTypeValue() == options.getStreamTypeValue());
      closeMessage();
    }
    options = next;
    require(next.getVersion() >= 1 && next.getVersion() <= 3);
    require(next.getPhysicalTypeValue() >= 1);
    require(next.getPhysicalTypeValue() <= (columnar() ? 2 : 3));
    if (columnar()) {
      require(!next.getGeneralizedStatements() && !next.getRdfStar());
      require(next.getLogicalTypeValue() == 0);
      require(next.getStreamType() != RdfStreamType.UNRECOGNIZED);
      require(next.getRdfVersion() != RdfVersion.UNRECOGNIZED);
    } else {
      require(next.getStreamTypeValue() == 0 && next.getRdfVersionValue() == 0);
      require(next.getLogicalType() != LogicalStreamType.UNRECOGNIZED);
    }
    names = new Table(next.getMaxNameTableSize(), columnar() ? 128 : 8, 16384);
    prefixes = new Table(next.getMaxPrefixTableSize(), 0, 4096);
    datatypes = new Table(next.getMaxDatatypeTableSize(), 0, 256);
  }
}
