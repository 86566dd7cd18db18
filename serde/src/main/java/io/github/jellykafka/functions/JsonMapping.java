package io.github.jellykafka.functions;

import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdErrorCode;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.context.ActiveContext;
import com.apicatalog.jsonld.expansion.Expansion;
import com.apicatalog.jsonld.json.JsonUtils;
import com.apicatalog.jsonld.lang.Keywords;
import com.apicatalog.jsonld.processor.ProcessingRuntime;
import com.apicatalog.jsonld.uri.UriValidationPolicy;
import io.github.jellykafka.codec.RdfBatch;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.net.URI;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jena.irix.IRIx;
import org.jspecify.annotations.Nullable;

/**
 * Turns plain JSON into RDF with a JSON-LD context. Fields that the context does not map are left
 * out. No context is ever loaded from a file or the network.
 */
public final class JsonMapping implements Function<String, RdfBatch> {
  private final ActiveContext context;
  private final @Nullable IRIx base;
  private final @Nullable IriTemplate subject;
  private final @Nullable String type;

  /** Takes the context as JSON, with or without {@code "@context"} around it. */
  public JsonMapping(String context) {
    this.context = process(context);
    // Titanium resolves an odd reference, such as "a b", to the base itself, which merges nodes.
    URI declared = this.context.getBaseUri();
    this.base = declared == null ? null : IRIx.create(declared.toString());
    this.context.setBaseUri(null);
    this.subject = null;
    this.type = null;
  }

  private JsonMapping(JsonMapping original, @Nullable IriTemplate subject, @Nullable String type) {
    this.context = original.context;
    this.base = original.base;
    this.subject = subject;
    this.type = type;
  }

  /** Names each top-level object from its fields, as in {@code https://example.org/sensor/{id}}. */
  public JsonMapping withSubject(String template) {
    return new JsonMapping(this, new IriTemplate(template), type);
  }

  /** Gives each top-level object this class: an IRI, or a term of the context. */
  public JsonMapping withType(String type) {
    return new JsonMapping(this, subject, type);
  }

  /** The statements of a JSON object, or of an array of them. */
  @Override
  public RdfBatch apply(String json) {
    ExpandedJson statements = new ExpandedJson(base);
    for (JsonValue item : JsonUtils.toCollection(JsonText.parseRecord(json))) {
      if (!(item instanceof JsonObject object)) {
        throw new FunctionException("A JSON object is expected, not " + item.getValueType());
      }
      try {
        statements.add(Expansion.with(context, describe(object), null, null).compute());
      } catch (JsonLdError | IllegalArgumentException e) {
        throw new FunctionException("The JSON does not fit the context: " + reason(e), e);
      }
    }
    return statements.toBatch();
  }

  private JsonObject describe(JsonObject object) {
    if (subject == null && type == null) {
      return object;
    }
    JsonObjectBuilder described = JsonText.PROVIDER.createObjectBuilder(object);
    if (subject != null) {
      object.keySet().stream().filter(this::isIdAlias).forEach(described::remove);
      described.add(Keywords.ID, subject.expand(name -> scalar(object.get(name))));
    }
    if (type != null) {
      JsonValue present = object.getOrDefault(Keywords.TYPE, JsonValue.EMPTY_JSON_ARRAY);
      described.add(
          Keywords.TYPE,
          JsonText.PROVIDER.createArrayBuilder(JsonUtils.toJsonArray(present)).add(type));
    }
    return described.build();
  }

  private boolean isIdAlias(String field) {
    return context
        .getTerm(field)
        .filter(term -> Keywords.ID.equals(term.getUriMapping()))
        .isPresent();
  }

  private static @Nullable String scalar(@Nullable JsonValue value) {
    if (value == null) {
      return null;
    }
    return switch (value.getValueType()) {
      case STRING -> ((JsonString) value).getString();
      case NUMBER, TRUE, FALSE -> value.toString();
      case OBJECT -> scalar(value.asJsonObject().get(Keywords.VALUE));
      case ARRAY, NULL -> null;
    };
  }

  private static @Nullable String reason(Exception failure) {
    return ExceptionUtils.getRootCause(failure).getMessage();
  }

  private static ActiveContext process(String text) {
    JsonLdOptions options =
        new JsonLdOptions(
            (url, unused) -> {
              throw new JsonLdError(
                  JsonLdErrorCode.LOADING_REMOTE_CONTEXT_FAILED,
                  "The context <" + url + "> is never loaded: give its contents instead");
            });
    options.setUriValidation(UriValidationPolicy.SchemeOnly);
    // The caches are not thread-safe, and there is nothing to load.
    options.setContextCache(null);
    options.setDocumentCache(null);
    try {
      JsonValue json = JsonText.parseContext(text);
      return new ActiveContext(null, null, ProcessingRuntime.of(options))
          .newContext()
          .create(
              json instanceof JsonObject object
                  ? object.getOrDefault(Keywords.CONTEXT, json)
                  : json,
              null);
    } catch (JsonLdError | FunctionException e) {
      throw new IllegalArgumentException("The JSON-LD context is not valid: " + reason(e), e);
    }
  }
}
