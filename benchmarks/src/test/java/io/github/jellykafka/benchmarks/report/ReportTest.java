package io.github.jellykafka.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void aFigureIsTheGeometricMeanOfMedians() {
    Figures figures = new Figures();
    List.of(1.0, 100.0, 2.0).forEach(sample -> figures.add("row", 10, "a", sample));
    List.of(7.0, 9.0).forEach(sample -> figures.add("row", 10, "b", sample));
    assertThat(figures.get("row", 10)).isCloseTo(4, within(1e-9));
    assertThat(figures.quantile("row", 10, 1)).isEqualTo(100);
    assertThat(figures.get("row", 100)).isNaN();
  }

  @Test
  void aTargetIsMissedOnItsWrongSideOrWithoutAFigure() {
    assertThat(Target.atLeast(2, "a", "b", 2).cells()).endsWith("2.00x", "at least 2x", "met");
    assertThat(Target.atLeast(2, "a", "b", 1.999).cells()).endsWith("MISSED");
    assertThat(Target.atMost(0.5, "a", "b", 0.6).cells()).endsWith("at most 0.5x", "MISSED");
    assertThat(Target.atMost(1, "a", "b", Double.NaN).cells()).endsWith("MISSED");
  }

  @Test
  void aSuiteReplacesOnlyWhatIsItsOwn(@TempDir Path folder) throws Exception {
    StringBuilder text = new StringBuilder();
    for (String part : List.of("targets", "one", "two", "runs")) {
      text.append("Prose $1.\n<!-- begin " + part + " -->\n<!-- end " + part + " -->\n");
    }
    Path file = Files.writeString(folder.resolve("page.md"), text);
    Page page = new Page(file);

    page.update("one", report("first", 11), 1, "input", "machine");
    page.update("two", report("second", 22), 1, "input", "machine");
    page.update("one", report("first", 33), 1, "input", "machine");

    String written = Files.readString(file);
    assertThat(written)
        .containsSubsequence("Prose $1.", "33.0x", "22.0x", "first.svg", "33.0", "22.0", "`two`")
        .containsOnlyOnce("`one`")
        .containsOnlyOnce("Verdict")
        .doesNotContain("11.0");
    var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    var chart = parser.parse(folder.resolve("charts/first.svg").toFile()).getDocumentElement();
    assertThat(chart.getTextContent()).contains("a < b & c", "33.0");
    assertThatIllegalArgumentException().isThrownBy(() -> page.check("three"));
  }

  private static Report report(String name, double value) {
    Report report = new Report();
    Table table = new Table("Caption", List.of("a < b & c")).column("speed", row -> value);
    report.add(table, Report.NO_NODES);
    report.chart(name, table);
    report.add(Target.atLeast(1, name, "peer", value));
    return report;
  }
}
