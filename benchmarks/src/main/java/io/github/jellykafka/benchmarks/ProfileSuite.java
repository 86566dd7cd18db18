package io.github.jellykafka.benchmarks;

import io.github.jellykafka.benchmarks.connect.WorkerProfiles;
import io.github.jellykafka.benchmarks.kafka.ClientProfiles;
import io.github.jellykafka.benchmarks.report.Profile;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;

/** Our side of the other suites under the flight recorder, to show what bounds each. */
final class ProfileSuite implements Suite {
  @Override
  public void run(Setting setting, Report report) throws IOException {
    Map<String, Profile> profiles = new LinkedHashMap<>();
    profiles.putAll(ClientProfiles.take(setting));
    profiles.putAll(WorkerProfiles.take(setting));
    Table table = new Table("Percent of the samples of running Java code", Profile.rows());
    profiles.forEach((name, profile) -> table.column(name, profile::percentage));
    report.add(table, "Only the columns that encode and decode use Jena nodes.");
    IntSummaryStatistics samples =
        profiles.values().stream().mapToInt(profile -> profile.stages().size()).summaryStatistics();
    report.note(
        "The columns have from " + samples.getMin() + " to " + samples.getMax() + " samples.");
  }
}
