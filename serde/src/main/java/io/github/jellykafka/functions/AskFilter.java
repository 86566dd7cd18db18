package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.function.Predicate;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.exec.QueryExec;

/** Matches a record for which a SPARQL ASK is true. The record is the query's dataset. */
public final class AskFilter implements Predicate<RdfBatch> {
  private final RecordQuery query;

  /** With a time limit of ten seconds a record. */
  public AskFilter(String query) {
    this(query, TimeLimit.DEFAULT);
  }

  public AskFilter(String query, Duration timeLimit) {
    this.query = new RecordQuery(query, QueryType.ASK, timeLimit);
  }

  @Override
  public boolean test(RdfBatch batch) {
    return query.run(batch, QueryExec::ask);
  }
}
