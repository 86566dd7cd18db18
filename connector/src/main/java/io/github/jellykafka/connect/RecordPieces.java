package io.github.jellykafka.connect;

import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;

/** How sources tell sinks that one key's statements span several records. */
public final class RecordPieces {
  /** Present on a record that adds to an earlier one with its key, and so must not replace it. */
  public static final String CONTINUES_HEADER = "jelly.continues";

  private RecordPieces() {}

  /** Whether the record adds no statements to earlier ones, and is there only for its offset. */
  public static boolean isEndMarker(ConnectRecord<?> record) {
    return record.value() instanceof List<?> statements
        && statements.isEmpty()
        && record.headers().lastWithName(CONTINUES_HEADER) != null;
  }
}
