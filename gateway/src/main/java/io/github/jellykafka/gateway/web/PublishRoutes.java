package io.github.jellykafka.gateway.web;

import com.google.gson.JsonObject;
import io.github.jellykafka.gateway.ingest.Destination;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Publishing;
import io.github.jellykafka.gateway.ingest.Receipt;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.server.Access;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfSyntax;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP side of the source: {@code POST /streams/TOPIC}. */
public final class PublishRoutes implements Consumer<HttpServerRequest> {
  private static final Pattern TOPIC = Pattern.compile("/streams/([^/]+)");

  private final Vertx vertx;
  private final Publishing publishing;
  private final Access access;

  public PublishRoutes(Vertx vertx, Publishing publishing, Access access) {
    this.vertx = vertx;
    this.publishing = publishing;
    this.access = access;
  }

  @Override
  public void accept(HttpServerRequest request) {
    access.checkToken(request);
    Matcher path = TOPIC.matcher(request.path());
    if (!path.matches()) {
      throw new Refusal(Reason.NOT_FOUND, "Publish with POST /streams/TOPIC");
    }
    Destination destination =
        new Destination(
            publishing.topic(path.group(1)),
            request.getParam("key"),
            request.getParam("source", "http"));
    Documents documents = publishing.documents();
    RdfSyntax syntax =
        documents.syntax(request.getParam("format"), request.getHeader("Content-Type"), null);
    Compression compression =
        Documents.compression(Objects.toString(request.getHeader("Content-Encoding"), "identity"));
    Body body = new Body(vertx, request, documents, publishing.uploads());
    body.read()
        .compose(
            bytes ->
                publishing.accept(destination, documents.statements(bytes, compression, syntax)))
        .andThen(accepted -> body.release())
        .compose(publishing::stored)
        .onSuccess(receipt -> answer(request.response(), receipt))
        .onFailure(failure -> Replies.refuse(request, Refusal.of(failure)));
  }

  private static void answer(HttpServerResponse response, Receipt receipt) {
    JsonObject json = new JsonObject();
    json.addProperty("statements", receipt.statements());
    json.addProperty("records", receipt.records());
    if (!response.closed()) {
      Replies.json(response, json);
    }
  }
}
