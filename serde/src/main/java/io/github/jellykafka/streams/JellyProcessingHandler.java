package io.github.jellykafka.streams;

import java.util.Map;
import org.apache.kafka.streams.errors.ErrorHandlerContext;
import org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler;
import org.apache.kafka.streams.errors.ProcessingExceptionHandler;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Always fails when shared tables are unavailable during processing: a global table keeps its
 * topic's raw bytes, and decodes them in the join. Other failures go to the handler in {@link
 * JellyStreamsConfig#PROCESSING_HANDLER}.
 */
public final class JellyProcessingHandler implements ProcessingExceptionHandler {
  private ProcessingExceptionHandler delegate = new LogAndFailProcessingExceptionHandler();

  @Override
  public void configure(Map<String, ?> settings) {
    delegate =
        Handlers.delegate(
            settings, JellyStreamsConfig.PROCESSING_HANDLER, ProcessingExceptionHandler.class);
  }

  @Override
  public Response handleError(
      ErrorHandlerContext context, Record<?, ?> record, Exception exception) {
    return Handlers.tablesUnavailable(exception)
        ? Response.fail()
        : delegate.handleError(context, record, exception);
  }

  @Override
  @SuppressWarnings("deprecation") // The method that Streams calls before 4.2.
  public ProcessingHandlerResponse handle(
      ErrorHandlerContext context, Record<?, ?> record, Exception exception) {
    return Handlers.tablesUnavailable(exception)
        ? ProcessingHandlerResponse.FAIL
        : delegate.handle(context, record, exception);
  }
}
