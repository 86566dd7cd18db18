package io.github.jellykafka.rdf;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializable;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransportException;

/**
 * Reads the rows of Jena's Thrift formats. Jena's own loops take the end of the input in the middle
 * of a row for a clean end.
 */
public final class ThriftRows {
  /** The only lists are a result's variables and their values. */
  private static final int LIST_LENGTH = 1 << 16;

  private final InputStream in;
  private final TProtocol protocol;
  private long number;

  public ThriftRows(InputStream document) throws IOException {
    in = new BufferedInputStream(document);
    try {
      protocol = new TCompactProtocol(new TIOStreamTransport(in), Limits.TERM_LENGTH, LIST_LENGTH);
    } catch (TTransportException e) {
      throw new IOException(e);
    }
  }

  /**
   * Fills a new row; false at the end.
   *
   * @throws RdfException if the row is damaged or cut short
   */
  public boolean read(TSerializable row) throws IOException {
    in.mark(1);
    if (in.read() < 0) {
      return false;
    }
    in.reset();
    number++;
    try {
      row.read(protocol);
      return true;
    } catch (TException e) {
      throw new RdfException("Row " + number + " is damaged or cut short: " + e.getMessage(), e);
    }
  }
}
