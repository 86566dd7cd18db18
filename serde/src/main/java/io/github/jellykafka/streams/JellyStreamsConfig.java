package io.github.jellykafka.streams;

import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.streams.errors.LogAndFailExceptionHandler;
import org.apache.kafka.streams.errors.LogAndFailProcessingExceptionHandler;

/** The settings that Streams passes to the exception handlers and the timestamp extractor. */
public final class JellyStreamsConfig {
  public static final String DESERIALIZATION_HANDLER = "jelly.deserialization.exception.handler";
  public static final String PROCESSING_HANDLER = "jelly.processing.exception.handler";
  public static final String TIMESTAMP_PREDICATE = "jelly.timestamp.predicate";
  public static final String TIMESTAMP_LENIENT = "jelly.timestamp.lenient";

  private JellyStreamsConfig() {}

  public static ConfigDef definition() {
    return new ConfigDef()
        .define(
            DESERIALIZATION_HANDLER,
            ConfigDef.Type.CLASS,
            LogAndFailExceptionHandler.class,
            Importance.LOW,
            "The handler to which JellyDeserializationHandler passes bad records."
                + " JellyStreams.configure moves the application's handler here.")
        .define(
            PROCESSING_HANDLER,
            ConfigDef.Type.CLASS,
            LogAndFailProcessingExceptionHandler.class,
            Importance.LOW,
            "The handler to which JellyProcessingHandler passes other failures."
                + " JellyStreams.configure moves the application's handler here.")
        .define(
            TIMESTAMP_PREDICATE,
            ConfigDef.Type.STRING,
            null,
            new ConfigDef.NonEmptyString(),
            Importance.MEDIUM,
            "The IRI of the predicate whose object PredicateTimestampExtractor reads.")
        .define(
            TIMESTAMP_LENIENT,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether PredicateTimestampExtractor ignores an object that is not a time, or is before"
                + " 1970. Otherwise such a record stops the application.");
  }
}
