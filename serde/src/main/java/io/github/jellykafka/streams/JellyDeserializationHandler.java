package io.github.jellykafka.streams;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.errors.DeserializationExceptionHandler;
import org.apache.kafka.streams.errors.ErrorHandlerContext;
import org.apache.kafka.streams.errors.LogAndFailExceptionHandler;

/**
 * Always fails on a record whose shared tables are unavailable, since that record is good. Other
 * failures go to the handler in {@link JellyStreamsConfig#DESERIALIZATION_HANDLER}.
 */
public final class JellyDeserializationHandler implements DeserializationExceptionHandler {
  private DeserializationExceptionHandler delegate = new LogAndFailExceptionHandler();

  @Override
  public void configure(Map<String, ?> settings) {
    delegate =
        Handlers.delegate(
            settings,
            JellyStreamsConfig.DESERIALIZATION_HANDLER,
            DeserializationExceptionHandler.class);
  }

  @Override
  public Response handleError(
      ErrorHandlerContext context, ConsumerRecord<byte[], byte[]> record, Exception exception) {
    return Handlers.tablesUnavailable(exception)
        ? Response.fail()
        : delegate.handleError(context, record, exception);
  }

  @Override
  @SuppressWarnings("deprecation") // The method that Streams calls before 4.2.
  public DeserializationHandlerResponse handle(
      ErrorHandlerContext context, ConsumerRecord<byte[], byte[]> record, Exception exception) {
    return Handlers.tablesUnavailable(exception)
        ? DeserializationHandlerResponse.FAIL
        : delegate.handle(context, record, exception);
  }
}
