package io.github.jellykafka.gateway.memory;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.github.jellykafka.codec.Limits;
import java.io.IOException;

/**
 * A Jelly frame is decoded whole, and a byte of it can stand for a statement or a long table entry.
 * This follows one stream, and counts what its frames hold without building any of it. Not
 * thread-safe.
 */
public final class JellyCost {
  /** A statement's four ids, or the four numbers that describe a term. */
  private static final int ENTRY = 16;

  /** An array that has doubled, beside the one that it is copied from. */
  private static final int GROWTH = 3;

  private static final int NAMESPACE = 200;

  /** Longer table entries are rare, and are counted apart. */
  private static final int SHORT_ENTRY = 256;

  private static final int ENTRIES = Limits.NAMES + Limits.PREFIXES + Limits.DATATYPES;

  // Field numbers, from rdf.proto.
  private static final int FRAME_ROW = 1;
  private static final int FRAME_COLUMNS = 2;
  private static final int ROW_TRIPLE = 2;
  private static final int ROW_QUAD = 3;
  private static final int ROW_GRAPH = 4;
  private static final int ROW_NAMESPACE = 6;
  private static final int ROW_NAME = 9;
  private static final int ROW_PREFIX = 10;
  private static final int ROW_DATATYPE = 11;
  private static final int ROW_COUNT = 1;
  private static final int NAMES = 2;
  private static final int PREFIXES = 3;
  private static final int DATATYPES = 4;
  private static final int NAMESPACES = 5;
  private static final int SUBJECTS = 6;
  private static final int GRAPHS = 9;
  private static final int NAME_IDS = 3;
  private static final int LEXICAL_FORMS = 5;
  private static final int BLANK_NODES = 9;
  private static final int TRIPLE_TERMS = 10;
  private static final int ENTRY_VALUE = 2;

  /** Is told of each field: its number, and its length or else its value. */
  private interface Visitor {
    void field(int number, long size) throws IOException;
  }

  private CodedInputStream in = CodedInputStream.newInstance(new byte[0]);
  private long statements;
  private long terms;
  private long namespaces;
  private long longestEntry;
  private long longestShortEntry;
  private long shortEntryBytes;
  private long longEntryBytes;

  /** Of the costliest frame, whether the document is delimited or one bare frame. */
  static long ofDocument(byte[] document) {
    JellyCost bare = new JellyCost();
    bare.in = CodedInputStream.newInstance(document);
    boolean isBare = bare.scanFrame();

    JellyCost delimited = new JellyCost();
    delimited.in = CodedInputStream.newInstance(document);
    long most = 0;
    boolean isDelimited = true;
    try {
      while (isDelimited && !delimited.in.isAtEnd()) {
        int length = delimited.in.readRawVarint32();
        int outer = delimited.in.pushLimit(length);
        isDelimited = delimited.scanFrame();
        most = Math.max(most, delimited.frameCost(length));
        delimited.in.popLimit(outer);
      }
    } catch (IOException damaged) {
      isDelimited = false;
    }
    // The wrong reading may find any figures, so it counts only if the other one fails too.
    return Math.max(
        isBare || !isDelimited ? bare.frameCost(document.length) : 0,
        isDelimited || !isBare ? most : 0);
  }

  /** Of the stream's next bare frame. */
  public long ofFrame(byte[] frame) {
    in = CodedInputStream.newInstance(frame);
    boolean unused = scanFrame();
    in = CodedInputStream.newInstance(new byte[0]);
    return frameCost(frame.length);
  }

  /** The most that the stream's tables hold now. Entries replace each other, so it has a limit. */
  public long ofTables() {
    return Math.min(shortEntryBytes, ENTRIES * longestShortEntry)
        + Math.min(longEntryBytes, ENTRIES * longestEntry);
  }

  /** A batch has a copy of its frame, and of every table entry that it uses. */
  private long frameCost(int frameBytes) {
    long entries = Math.min(statements, Limits.statements(frameBytes)) + terms;
    long longestIri = 2 * Math.max(longestEntry, longestShortEntry);
    return GROWTH * (ENTRY * entries + frameBytes + ofTables())
        + (NAMESPACE + longestIri) * namespaces;
  }

  /** False if it is damaged. The decoder then gets no further than this did. */
  private boolean scanFrame() {
    statements = 0;
    terms = 0;
    namespaces = 0;
    try {
      fields(
          (number, size) -> {
            if (number == FRAME_ROW) {
              fields(this::row);
            } else if (number == FRAME_COLUMNS) {
              fields(this::columns);
            }
          });
      return true;
    } catch (IOException damaged) {
      return false;
    }
  }

  private void row(int number, long size) throws IOException {
    switch (number) {
      case ROW_TRIPLE, ROW_QUAD, ROW_GRAPH -> {
        statements++;
        // Each place in a statement has four fields, of which the last is a triple term.
        fields((field, bytes) -> terms += field % 4 == 0 ? 1 + bytes / 2 : 1);
      }
      case ROW_NAMESPACE -> namespaces++;
      case ROW_NAME, ROW_PREFIX, ROW_DATATYPE -> fields(this::entry);
      default -> {}
    }
  }

  private void columns(int number, long size) throws IOException {
    switch (number) {
      case ROW_COUNT -> statements += size;
      case NAMES, PREFIXES, DATATYPES -> fields(this::entry);
      case NAMESPACES -> namespaces++;
      default -> {
        if (number >= SUBJECTS && number <= GRAPHS) {
          fields(this::column);
        }
      }
    }
  }

  private void column(int number, long size) {
    switch (number) {
      case NAME_IDS -> terms += Math.max(1, in.getBytesUntilLimit());
      case TRIPLE_TERMS -> terms += 1 + size / 2;
      case LEXICAL_FORMS, BLANK_NODES -> terms++;
      default -> {}
    }
  }

  private void entry(int number, long size) {
    if (number != ENTRY_VALUE) {
      return;
    }
    terms++;
    if (size > SHORT_ENTRY) {
      longEntryBytes += size;
      longestEntry = Math.max(longestEntry, size);
    } else {
      shortEntryBytes += size;
      longestShortEntry = Math.max(longestShortEntry, size);
    }
  }

  /** The visitor may read into a field. What it leaves is skipped. */
  private void fields(Visitor visitor) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int type = WireFormat.getTagWireType(tag);
      if (type != WireFormat.WIRETYPE_VARINT && type != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        in.skipField(tag);
        continue;
      }
      int size = in.readRawVarint32();
      int outer = in.pushLimit(type == WireFormat.WIRETYPE_VARINT ? 0 : size);
      visitor.field(WireFormat.getTagFieldNumber(tag), Integer.toUnsignedLong(size));
      in.skipRawBytes(in.getBytesUntilLimit());
      in.popLimit(outer);
    }
  }
}
