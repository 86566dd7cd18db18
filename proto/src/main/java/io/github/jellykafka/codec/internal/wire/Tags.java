package io.github.jellykafka.codec.internal.wire;

/** The protobuf tags (field number and wire type) of rdf.proto, by message. */
public final class Tags {
  public static final int VARINT = 0;
  public static final int FIXED64 = 1;
  public static final int LEN = 2;
  public static final int GROUP_START = 3;
  public static final int GROUP_END = 4;
  public static final int FIXED32 = 5;

  public static final int FRAME_ROW = 1 << 3 | LEN;
  public static final int FRAME_COLUMNS = 2 << 3 | LEN;
  public static final int FRAME_METADATA = 15 << 3 | LEN;
  public static final int MAP_KEY = 1 << 3 | LEN;
  public static final int MAP_VALUE = 2 << 3 | LEN;

  public static final int ROW_OPTIONS = 1 << 3 | LEN;
  public static final int ROW_TRIPLE = 2 << 3 | LEN;
  public static final int ROW_QUAD = 3 << 3 | LEN;
  public static final int ROW_GRAPH_START = 4 << 3 | LEN;
  public static final int ROW_GRAPH_END = 5 << 3 | LEN;
  public static final int ROW_NAMESPACE = 6 << 3 | LEN;
  public static final int ROW_NAME = 9 << 3 | LEN;
  public static final int ROW_PREFIX = 10 << 3 | LEN;
  public static final int ROW_DATATYPE = 11 << 3 | LEN;

  public static final int OPTIONS_STREAM_NAME = 1 << 3 | LEN;
  public static final int OPTIONS_PHYSICAL_TYPE = 2 << 3;
  public static final int OPTIONS_GENERALIZED = 3 << 3;
  public static final int OPTIONS_RDF_STAR = 4 << 3;
  public static final int OPTIONS_STREAM_TYPE = 5 << 3;
  public static final int OPTIONS_RDF_VERSION = 6 << 3;
  public static final int OPTIONS_NAMES = 9 << 3;
  public static final int OPTIONS_PREFIXES = 10 << 3;
  public static final int OPTIONS_DATATYPES = 11 << 3;
  public static final int OPTIONS_LOGICAL_TYPE = 14 << 3;
  public static final int OPTIONS_VERSION = 15 << 3;

  public static final int ENTRY_ID = 1 << 3;
  public static final int ENTRY_VALUE = 2 << 3 | LEN;

  public static final int IRI_PREFIX = 1 << 3;
  public static final int IRI_NAME = 2 << 3;

  public static final int LITERAL_LEX = 1 << 3 | LEN;
  public static final int LITERAL_LANGUAGE = 2 << 3 | LEN;
  public static final int LITERAL_DATATYPE = 3 << 3;
  public static final int LITERAL_DIRECTION = 4 << 3;

  public static final int NAMESPACE_NAME = 1 << 3 | LEN;
  public static final int NAMESPACE_VALUE = 2 << 3 | LEN;

  public static final int BATCH_ROW_COUNT = 1 << 3;
  public static final int BATCH_NAMES = 2 << 3 | LEN;
  public static final int BATCH_PREFIXES = 3 << 3 | LEN;
  public static final int BATCH_DATATYPES = 4 << 3 | LEN;
  public static final int BATCH_NAMESPACE = 5 << 3 | LEN;
  public static final int BATCH_SUBJECTS = 6 << 3 | LEN;
  public static final int BATCH_PREDICATES = 7 << 3 | LEN;
  public static final int BATCH_OBJECTS = 8 << 3 | LEN;
  public static final int BATCH_GRAPHS = 9 << 3 | LEN;
  public static final int BATCH_MESSAGE_LENGTHS = 15 << 3 | LEN;

  public static final int COLUMN_KINDS = 1 << 3 | LEN;
  public static final int COLUMN_LAYOUTS = 2 << 3 | LEN;
  public static final int COLUMN_NAME_IDS = 3 << 3 | LEN;
  public static final int COLUMN_PREFIX_IDS = 4 << 3 | LEN;
  public static final int COLUMN_LEX = 5 << 3 | LEN;
  public static final int COLUMN_LITERAL_KINDS = 6 << 3 | LEN;
  public static final int COLUMN_LANGUAGE = 7 << 3 | LEN;
  public static final int COLUMN_DIRECTIONS = 8 << 3 | LEN;
  public static final int COLUMN_BLANK = 9 << 3 | LEN;
  public static final int COLUMN_TRIPLE_TERM = 10 << 3 | LEN;

  private Tags() {}
}
