package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.FunctionException;
import io.github.jellykafka.gateway.model.Item;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The items of a topic that belong to a stream: those that pass every filter. */
public record Selection(Predicate<String> source, Predicate<RdfBatch> statements) {
  public static final Selection ALL = new Selection(source -> true, batch -> true);

  private static final Logger LOG = LoggerFactory.getLogger(Selection.class);

  /** The item, or null if it does not belong. One that cannot be judged becomes an error. */
  public @Nullable Item select(Item item) {
    if (!source.test(item.source())) {
      return null;
    }
    try {
      return item.error() != null || statements.test(item.batch()) ? item : null;
    } catch (FunctionException e) {
      LOG.warn("A filter failed at partition {}, offset {}", item.partition(), item.offset(), e);
      return item.failed("made the stream's filter fail");
    }
  }
}
