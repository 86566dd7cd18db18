package io.github.jellykafka.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ConfigurationReferenceTest {

  @Test
  void thePageMatchesTheCode() throws Exception {
    Path page = Project.root().resolve("docs/configuration.md");
    String text = ConfigurationReference.text();
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(page, text);
    }

    assertThat(text).contains("## JellyConfig", "## JellyConverter", "## SparqlSinkConnector");
    assertThat(page).as("Run: %s", ConfigurationReference.REGENERATE).hasContent(text);
  }
}
