package io.github.jellykafka.benchmarks.formats;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import eu.neverblink.jelly.convert.jena.JenaConverterFactory;
import eu.neverblink.jelly.core.JellyOptions;
import eu.neverblink.jelly.core.JellyTranscoderFactory;
import eu.neverblink.jelly.core.ProtoDecoder;
import eu.neverblink.jelly.core.ProtoEncoder;
import eu.neverblink.jelly.core.ProtoTranscoder;
import eu.neverblink.jelly.core.RdfHandler;
import eu.neverblink.jelly.core.memory.EncoderAllocator;
import eu.neverblink.jelly.core.memory.RowBuffer;
import eu.neverblink.jelly.core.proto.v1.PhysicalStreamType;
import eu.neverblink.jelly.core.proto.v1.RdfStreamFrame;
import eu.neverblink.jelly.core.proto.v1.RdfStreamOptions;
import io.github.jellykafka.benchmarks.data.Types;
import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Jelly-JVM through its low-level API, used as its own stream writer and parser use it: one frame
 * object, a reusable row buffer and the arena allocator to write, and a single-row buffer to read.
 *
 * @param running whether one encoder and one decoder serve all records, or each record has its own
 * @param quads whether the physical type is QUADS rather than TRIPLES
 * @param size the statements in a record
 */
public record JellyJvm(
    boolean running, boolean quads, int size, int names, int prefixes, int datatypes) {
  private static final JenaConverterFactory FACTORY = JenaConverterFactory.getInstance();
  private static final int NESTING_LIMIT = 64;

  public Format format() {
    return new Format(() -> new Encoder(this), () -> new Decoder(this));
  }

  /** A new running decoder that hands all but the {@code rdf:type}s straight to a new encoder. */
  public Function<byte[], byte[]> typeFilter() {
    return new TypeFilter(this)::apply;
  }

  /** A new transcoder, which moves a stream's rows to tables of its own and checks nothing. */
  public Function<byte[], byte[]> transcoder() {
    ProtoTranscoder transcoder = JellyTranscoderFactory.fastMergingTranscoderUnsafe(options());
    return record -> {
      try {
        return transcoder.ingestFrame(RdfStreamFrame.parseFrom(record)).toByteArray();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** Table sizes and physical type, as Jelly-JVM takes them. */
  public RdfStreamOptions options() {
    return JellyOptions.BIG_RDF_STAR
        .clone()
        .setPhysicalType(quads ? PhysicalStreamType.QUADS : PhysicalStreamType.TRIPLES)
        .setMaxNameTableSize(names)
        .setMaxPrefixTableSize(prefixes)
        .setMaxDatatypeTableSize(datatypes);
  }

  private static final class Encoder implements Format.Writer {
    private final JellyJvm setup;
    private final RowBuffer rows;
    private final EncoderAllocator arena;
    private final RdfStreamFrame.Mutable frame;
    private final ProtoEncoder.Params parameters;
    private @Nullable ProtoEncoder<Node> encoder;

    Encoder(JellyJvm setup) {
      this.setup = setup;
      rows = RowBuffer.newReusableForEncoder(3 * setup.size + 8);
      arena = EncoderAllocator.newArenaAllocator(setup.size + 8);
      frame = RdfStreamFrame.newInstance().setRows(rows);
      parameters = ProtoEncoder.Params.of(setup.options(), false, rows, arena);
    }

    @Override
    public byte[] write(RdfBatch batch) {
      ProtoEncoder<Node> current = startRecord();
      List<Quad> statements = batch.quads();
      for (int i = 0; i < statements.size(); i++) {
        Quad quad = statements.get(i);
        if (setup.quads) {
          current.handleQuad(
              quad.getSubject(), quad.getPredicate(), quad.getObject(), quad.getGraph());
        } else {
          current.handleTriple(quad.getSubject(), quad.getPredicate(), quad.getObject());
        }
      }
      return endRecord();
    }

    ProtoEncoder<Node> startRecord() {
      if (encoder == null || !setup.running) {
        encoder = FACTORY.encoder(parameters);
      }
      return encoder;
    }

    byte[] endRecord() {
      frame.resetCachedSize();
      byte[] record = frame.toByteArray();
      rows.clear();
      arena.releaseAll();
      return record;
    }
  }

  /** Decodes records, and hands each statement to the methods of a subclass. */
  private abstract static class Handler implements RdfHandler.AnyStatementHandler<Node> {
    final JellyJvm setup;
    private final RdfStreamFrame.Mutable frame = RdfStreamFrame.newInstance();
    private @Nullable ProtoDecoder<Node, ?> decoder;

    Handler(JellyJvm setup) {
      this.setup = setup;
      frame.setRows(RowBuffer.newSingle(row -> requireNonNull(decoder).ingestRow(row)));
    }

    final void decode(byte[] record) {
      if (decoder == null || !setup.running) {
        decoder =
            setup.quads
                ? FACTORY.quadsDecoder(this, JellyOptions.DEFAULT_SUPPORTED_OPTIONS)
                : FACTORY.triplesDecoder(this, JellyOptions.DEFAULT_SUPPORTED_OPTIONS);
      }
      try {
        frame.mergeFrom(CodedInputStream.newInstance(record), NESTING_LIMIT);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      // The buffer hands on its last row when it is cleared.
      frame.getRows().clear();
    }
  }

  private static final class TypeFilter extends Handler {
    private final Encoder output;
    private ProtoEncoder<Node> encoder;

    TypeFilter(JellyJvm setup) {
      super(setup);
      output = new Encoder(setup);
      encoder = output.startRecord();
    }

    byte[] apply(byte[] record) {
      encoder = output.startRecord();
      decode(record);
      return output.endRecord();
    }

    @Override
    public void handleTriple(Node subject, Node predicate, Node object) {
      if (!Types.PREDICATE.equals(predicate)) {
        encoder.handleTriple(subject, predicate, object);
      }
    }

    @Override
    public void handleQuad(Node subject, Node predicate, Node object, Node graph) {
      if (!Types.PREDICATE.equals(predicate)) {
        encoder.handleQuad(subject, predicate, object, graph);
      }
    }
  }

  private static final class Decoder extends Handler implements Format.Reader {
    private List<Quad> statements = List.of();

    Decoder(JellyJvm setup) {
      super(setup);
    }

    @Override
    public List<Quad> read(byte[] record) {
      statements = new ArrayList<>(setup.size);
      decode(record);
      return statements;
    }

    @Override
    public void handleTriple(Node subject, Node predicate, Node object) {
      handleQuad(subject, predicate, object, Quad.defaultGraphIRI);
    }

    @Override
    public void handleQuad(Node subject, Node predicate, Node object, Node graph) {
      statements.add(Quad.create(graph, subject, predicate, object));
    }
  }
}
