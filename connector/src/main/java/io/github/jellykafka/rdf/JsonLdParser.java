package io.github.jellykafka.rdf;

import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdErrorCode;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.document.Document;
import com.apicatalog.jsonld.document.JsonDocument;
import com.apicatalog.jsonld.lang.LanguageTag;
import com.apicatalog.jsonld.uri.UriValidationPolicy;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonLocation;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.lang.LangJSONLD11;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.util.Context;

/** Parses JSON-LD, whole, loading no context but the local copies that it is given. */
final class JsonLdParser {
  private static final JsonProvider JSON = JsonProvider.provider();

  private final Map<String, Path> contexts;

  JsonLdParser(Map<String, Path> contexts) {
    this.contexts = contexts;
  }

  void parse(Reader reader, TermProfile profile, StreamRDF sink) throws IOException {
    String text = IOUtils.toString(reader);
    checkJson(text);
    JsonLdOptions options = new JsonLdOptions((url, unused) -> load(url));
    // Full validation drops every statement with an odd IRI, and says nothing.
    options.setUriValidation(UriValidationPolicy.SchemeOnly);
    // By default a base direction is dropped.
    options.setRdfDirection(JsonLdOptions.RdfDirection.I18N_DATATYPE);
    Context context = new Context().set(LangJSONLD11.JSONLD_OPTIONS, options);
    String base = Objects.requireNonNullElse(profile.getBaseURI(), TermProfile.NO_BASE);
    new LangJSONLD11(Lang.JSONLD, profile, TermProfile.FAIL)
        .read(new StringReader(text), base, null, sink, context);
  }

  /** The JSON-LD processor recurses without a limit, and ignores all after the first value. */
  private static void checkJson(String text) {
    try (JsonParser parser = JSON.createParser(new StringReader(text))) {
      int depth = 0;
      String key = "";
      Set<String> idKeys = new HashSet<>(Set.of("@id"));
      while (parser.hasNext()) {
        switch (parser.next()) {
          case START_ARRAY, START_OBJECT -> depth++;
          case END_ARRAY, END_OBJECT -> {
            depth--;
            key = "";
          }
          case KEY_NAME -> key = parser.getString();
          case VALUE_STRING -> {
            if (parser.getString().equals("@id") && !key.startsWith("@")) {
              idKeys.add(key);
            } else if (idKeys.contains(key)) {
              checkId(parser.getString(), parser.getLocation());
            } else if (key.equals("@language")) {
              checkLanguage(parser.getString(), parser.getLocation());
            }
          }
          default -> {}
        }
        if (depth > Limits.JSON_NESTING) {
          JsonLocation at = parser.getLocation();
          throw RdfException.at(
              at.getLineNumber(), at.getColumnNumber(), Limits.tooDeep(Limits.JSON_NESTING));
        }
      }
    } catch (JsonParsingException e) {
      JsonLocation at = e.getLocation();
      throw RdfException.at(at.getLineNumber(), at.getColumnNumber(), e.getMessage());
    }
  }

  /** The processor turns such a reference into the base itself, or decodes it: nodes merge. */
  private static void checkId(String id, JsonLocation at) {
    if (id.indexOf(':') < 0
        && id.chars().anyMatch(c -> c == '%' || TermRules.isBarredFromIris(c))) {
      throw RdfException.at(
          at.getLineNumber(),
          at.getColumnNumber(),
          "The relative IRI <" + id + "> cannot be resolved unchanged; write it in full");
    }
  }

  /** The processor leaves out the statements that have such a tag. */
  private static void checkLanguage(String tag, JsonLocation at) {
    if (!LanguageTag.isWellFormed(tag)) {
      throw RdfException.at(at.getLineNumber(), at.getColumnNumber(), "Not a language tag: " + tag);
    }
  }

  private Document load(URI url) throws JsonLdError {
    Path copy = contexts.get(url.toString());
    if (copy == null) {
      throw new JsonLdError(
          JsonLdErrorCode.LOADING_REMOTE_CONTEXT_FAILED,
          "The JSON-LD context <" + url + "> is not loaded: no local copy of it is listed");
    }
    try (InputStream in = Files.newInputStream(copy)) {
      Document document = JsonDocument.of(in);
      document.setDocumentUrl(url);
      return document;
    } catch (IOException e) {
      throw new JsonLdError(
          JsonLdErrorCode.LOADING_REMOTE_CONTEXT_FAILED,
          "Cannot read the copy of the JSON-LD context <" + url + ">: " + e);
    }
  }
}
