package io.github.jellykafka.gateway.memory;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.github.jellykafka.codec.Limits;
import java.io.IOException;

/**
 * A Jelly frame is decoded whole, and a byte of it can stand for a statement or a long IRI. This
 * follows one stream, and counts what its frames hold without building any of it. Not thread-safe.
 */
public final class JellyCost {
  private static final int STATEMENT = 48;
  private static final int TERM = 100;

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
  private long iris;
  private long otherTerms;
  private long longestName;
  private long longestPrefix;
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

  private long frameCost(int frameBytes) {
    return STATEMENT * Math.min(statements, (long) frameBytes + Limits.REPEATS)
        + TERM * otherTerms
        + (TERM + longestPrefix + longestName) * iris;
  }

  /** False if it is damaged. The decoder then gets no further than this did. */
  private boolean scanFrame() {
    statements = 0;
    iris = 0;
    otherTerms = 0;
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
        fields(this::term);
      }
      case ROW_NAMESPACE -> iris++;
      case ROW_NAME -> longestName = Math.max(longestName, entries());
      case ROW_PREFIX -> longestPrefix = Math.max(longestPrefix, entries());
      case ROW_DATATYPE -> entries();
      default -> {}
    }
  }

  /** Each place in a statement has four fields: an IRI, a blank node, a literal, a triple term. */
  private void term(int number, long size) {
    switch (number % 4) {
      case 1 -> iris++;
      case 0 -> iris += 1 + size / 2;
      default -> otherTerms++;
    }
  }

  private void columns(int number, long size) throws IOException {
    switch (number) {
      case ROW_COUNT -> statements += size;
      case NAMES -> longestName = Math.max(longestName, entries());
      case PREFIXES -> longestPrefix = Math.max(longestPrefix, entries());
      case DATATYPES -> entries();
      case NAMESPACES -> iris++;
      default -> {
        if (number >= SUBJECTS && number <= GRAPHS) {
          fields(this::column);
        }
      }
    }
  }

  private void column(int number, long size) throws IOException {
    switch (number) {
      case NAME_IDS -> iris += Math.max(1, packedNumbers());
      case TRIPLE_TERMS -> iris += 1 + size / 2;
      case LEXICAL_FORMS, BLANK_NODES -> otherTerms++;
      default -> {}
    }
  }

  private long packedNumbers() throws IOException {
    long count = 0;
    for (; !in.isAtEnd(); count++) {
      in.readRawVarint64();
    }
    return count;
  }

  /** Notes the table entries in a message, and returns the length of the longest. */
  private long entries() throws IOException {
    long[] longest = {0};
    fields(
        (number, size) -> {
          if (number != ENTRY_VALUE) {
            return;
          }
          longest[0] = Math.max(longest[0], size);
          if (size > SHORT_ENTRY) {
            longEntryBytes += size;
            longestEntry = Math.max(longestEntry, size);
          } else {
            shortEntryBytes += size;
            longestShortEntry = Math.max(longestShortEntry, size);
          }
        });
    return longest[0];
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
