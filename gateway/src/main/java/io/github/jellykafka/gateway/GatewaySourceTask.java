package io.github.jellykafka.gateway;

import io.github.jellykafka.gateway.grpc.PublishCall;
import io.github.jellykafka.gateway.ingest.Allowance;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.InboxTask;
import io.github.jellykafka.gateway.ingest.IngestSettings;
import io.github.jellykafka.gateway.ingest.Publishing;
import io.github.jellykafka.gateway.server.Access;
import io.github.jellykafka.gateway.server.Port;
import io.github.jellykafka.gateway.server.Service;
import io.github.jellykafka.gateway.web.PublishRoutes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a server that takes POSTs and {@code PublishRdf} calls. */
public final class GatewaySourceTask extends InboxTask {
  private @Nullable Port port;

  @Override
  protected void open(Map<String, String> given) {
    SourceSettings settings = new SourceSettings(given);
    settings.check();
    IngestSettings ingest = settings.ingest();
    port = Port.share(settings.server().address());
    Publishing publishing =
        new Publishing(
            port.vertx(),
            openInbox(ingest),
            new Documents(ingest),
            settings.topics(),
            new Allowance(ingest.bufferBytes(), "uploads"),
            settings.timeout());
    Access access = settings.server().access();
    port.serve(
        new Service(
            Service.Role.SOURCE,
            settings.given("name"),
            access,
            new PublishRoutes(port.vertx(), publishing, access),
            PublishCall.server(publishing)));
  }

  @Override
  public void stop() {
    super.stop();
    if (port != null) {
      port.close();
    }
  }
}
