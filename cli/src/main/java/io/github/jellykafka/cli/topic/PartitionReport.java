package io.github.jellykafka.cli.topic;

import com.google.errorprone.annotations.FormatMethod;
import io.github.jellykafka.cli.io.Explanation;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.TableReference;
import io.github.jellykafka.console.TopicDecoder;
import io.github.jellykafka.serde.TablesUnavailableException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What one partition holds. */
final class PartitionReport {
  private static final int MOST_LISTED = 20;

  private final int partition;
  private final Map<String, Long> kinds = new LinkedHashMap<>();
  private final Map<String, Long> tables = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  /** Each attempt to fetch tables that are not there waits for the whole time-out. */
  private final Set<String> unavailable = new HashSet<>();

  private long records;
  private long firstOffset;
  private long lastOffset;
  private long statements;
  private long bytes;
  private long undecodable;

  PartitionReport(int partition) {
    this.partition = partition;
  }

  void add(ConsumerRecord<byte[], byte[]> record, TopicDecoder decoder) {
    if (records++ == 0) {
      firstOffset = record.offset();
    }
    lastOffset = record.offset();
    RecordInfo info = record.value() == null ? null : TopicDecoder.infoOf(record.value());
    TableReference reference = info == null ? null : info.reference();
    String key = reference == null ? null : reference.key();
    if (key != null) {
      tables.merge(key, 1L, Long::sum);
    }
    if (info != null && info.kind() == RecordKind.DEPENDENT && unavailable.contains(key)) {
      fault(record, "The shared tables " + key + " are unavailable");
      return;
    }
    try {
      count(record, info, decoder.decode(record));
      unavailable.remove(key);
    } catch (TablesUnavailableException e) {
      unavailable.add(key);
      fault(record, Explanation.of(e));
    } catch (RuntimeException e) {
      fault(record, Explanation.of(e));
    }
  }

  long undecodable() {
    return undecodable;
  }

  void print(PrintWriter out) {
    if (records == 0) {
      out.println("partition " + partition + ": empty");
      return;
    }
    out.println(
        text(
            "partition %d: %s, offsets %d to %d",
            partition, Explanation.count(records, "record"), firstOffset, lastOffset));
    line(out, "kinds", counts(kinds));
    line(out, "tables", counts(tables));
    line(out, "statements", text("%,d", statements));
    String ratio = statements == 0 ? "" : text(", %.1f per statement", (double) bytes / statements);
    line(out, "bytes", text("%,d", bytes) + ratio);
    line(out, "undecodable", undecodable == 0 ? "none" : text("%,d", undecodable));
    faults.forEach(fault -> out.print(fault.indent(4)));
  }

  private void count(
      ConsumerRecord<byte[], byte[]> record, @Nullable RecordInfo info, @Nullable RdfBatch batch) {
    kinds.merge(batch == null ? "tombstone" : kindOf(info), 1L, Long::sum);
    if (batch != null) {
      statements += batch.size();
      bytes += record.value().length;
    }
  }

  private void fault(ConsumerRecord<byte[], byte[]> record, String why) {
    if (undecodable++ < MOST_LISTED) {
      faults.add("offset " + record.offset() + ": " + why);
    }
  }

  private static String kindOf(@Nullable RecordInfo info) {
    if (info == null) {
      return "RDF text";
    }
    return switch (info.kind()) {
      case STANDALONE -> "standalone";
      case KEY_FRAME -> "key frame";
      case DEPENDENT -> "dependent";
      case FOREIGN_CONTINUATION -> "foreign stream";
    };
  }

  private static String counts(Map<String, Long> counts) {
    if (counts.isEmpty()) {
      return "none";
    }
    return counts.entrySet().stream()
        .map(entry -> text("%s (%,d)", entry.getKey(), entry.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static void line(PrintWriter out, String label, String value) {
    out.println(text("  %-12s %s", label, value));
  }

  @FormatMethod
  private static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
