package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Our entry in a frame's metadata, as docs/record-format.md specifies it. Its presence says that
 * blank node labels mean the same node in every record. An instance is a reusable reader of it.
 */
public final class RecordMark {
  public static final int NONE = 0;
  public static final int STANDALONE = 1;
  public static final int KEY_FRAME = 2;
  public static final int DEPENDENT = 3;

  private static final byte[] KEY = {'j', 'k'};

  public int kind;
  public long hash;
  public long offset;
  public int names;
  public int prefixes;
  public int datatypes;

  public static byte[] standalone() {
    return field(value(STANDALONE));
  }

  public static byte[] dependent(TableReference reference) {
    return field(referring(DEPENDENT, reference));
  }

  public static byte[] key(TableReference reference, SharedTables tables) {
    WireOutput value = referring(KEY_FRAME, reference);
    value.varint(tables.names().size());
    value.varint(tables.prefixes().size());
    value.varint(tables.datatypes().size());
    return field(value);
  }

  public TableReference reference() {
    return new TableReference(hash, offset);
  }

  /** Reads one entry of the metadata map, and takes its value if the key is ours. */
  public void readEntry(WireInput in) {
    int outer = in.enter();
    int end = in.limit();
    boolean ours = false;
    int from = end;
    int to = end;
    while (in.more()) {
      int tag = in.tag();
      if (tag == Tags.MAP_KEY) {
        int key = in.span();
        ours = Arrays.equals(in.buffer(), key, in.position(), KEY, 0, KEY.length);
      } else if (tag == Tags.MAP_VALUE) {
        from = in.span();
        to = in.position();
      } else {
        in.skip(tag);
      }
    }
    if (ours) {
      in.seek(from, to);
      readValue(in);
    }
    in.seek(end, outer);
  }

  private void readValue(WireInput in) {
    kind = in.varint();
    if (kind < STANDALONE || kind > DEPENDENT) {
      throw in.damaged(
          "The record is of kind " + kind + ", which is unknown here; upgrade this reader");
    }
    if (kind != STANDALONE) {
      if (in.limit() - in.position() < Long.BYTES) {
        throw in.damaged("The reference to the shared tables is cut short");
      }
      hash = Long.reverseBytes(Bytes.word(in.buffer(), in.position(), Long.BYTES));
      in.seek(in.position() + Long.BYTES, in.limit());
      offset = in.longVarint();
    }
    if (kind == KEY_FRAME) {
      names = in.varint();
      prefixes = in.varint();
      datatypes = in.varint();
    }
  }

  private static WireOutput value(int kind) {
    WireOutput value = new WireOutput();
    value.varint(kind);
    return value;
  }

  private static WireOutput referring(int kind, TableReference reference) {
    WireOutput value = value(kind);
    value.raw(ByteBuffer.allocate(Long.BYTES).putLong(reference.hash()).array());
    long rest = reference.offset();
    for (; rest >>> 7 != 0; rest >>>= 7) {
      value.raw(new byte[] {(byte) (rest | 0x80)});
    }
    value.varint((int) rest);
    return value;
  }

  private static byte[] field(WireOutput value) {
    WireOutput out = new WireOutput();
    int entry = out.open(Tags.FRAME_METADATA);
    out.bytes(Tags.MAP_KEY, KEY, 0, KEY.length);
    out.bytes(Tags.MAP_VALUE, value.buffer(), 0, value.size());
    out.close(entry);
    return out.toArray();
  }
}
