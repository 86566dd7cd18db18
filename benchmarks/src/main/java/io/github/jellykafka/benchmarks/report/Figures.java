package io.github.jellykafka.benchmarks.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Samples by row (a contender), column (mostly a record size) and dataset. A figure is the
 * geometric mean, over the datasets, of each one's median sample.
 */
public final class Figures {
  private record Cell(Object row, Object column) {}

  private final Map<Cell, Map<String, List<Double>>> samples = new LinkedHashMap<>();

  public void add(Object row, Object column, String dataset, double sample) {
    samples
        .computeIfAbsent(new Cell(row, column), cell -> new LinkedHashMap<>())
        .computeIfAbsent(dataset, name -> new ArrayList<>())
        .add(sample);
  }

  /** Adds a rate in millions a second. */
  public void addRate(Object row, Object column, String dataset, long count, long nanos) {
    add(row, column, dataset, 1e3 * count / nanos);
  }

  /** The figure over all datasets; NaN if there is no sample. */
  public double get(Object row, Object column) {
    return Math.exp(
        cell(row, column).values().stream()
            .mapToDouble(values -> Math.log(quantile(values, 0.5)))
            .average()
            .orElse(Double.NaN));
  }

  /** The figure for one dataset. */
  public double get(Object row, Object column, String dataset) {
    return quantile(cell(row, column).getOrDefault(dataset, List.of()), 0.5);
  }

  /** A quantile of the samples of all datasets together. */
  public double quantile(Object row, Object column, double share) {
    return quantile(cell(row, column).values().stream().flatMap(List::stream).toList(), share);
  }

  /** The value that this share of the values does not exceed; NaN if there are none. */
  public static double quantile(List<Double> values, double share) {
    double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double rank = share * (sorted.length - 1);
    double below = sorted[(int) rank];
    return below + (rank % 1) * (sorted[(int) Math.ceil(rank)] - below);
  }

  public double ratio(Object row, Object otherRow, Object column) {
    return get(row, column) / get(otherRow, column);
  }

  /** Every row's figure in every column, both in the order of their first samples. */
  public Table table(String caption) {
    Table table = new Table(caption, samples.keySet().stream().map(Cell::row).distinct().toList());
    samples.keySet().stream()
        .map(Cell::column)
        .distinct()
        .forEach(column -> table.column(column.toString(), row -> get(row, column)));
    return table;
  }

  /** Adds a column for each record size to a table whose rows are ours. */
  public Table addTo(Table table, String heading, List<Integer> sizes) {
    sizes.forEach(size -> table.column((heading + " " + size).strip(), row -> get(row, size)));
    return table;
  }

  /** Adds a column of ratios for each record size to a table whose rows are datasets. */
  public Table addRatiosTo(
      Table table, String heading, Object row, Object otherRow, List<Integer> sizes) {
    for (int size : sizes) {
      table.column(
          heading + " " + size,
          name -> get(row, size, name.toString()) / get(otherRow, size, name.toString()));
    }
    return table;
  }

  private Map<String, List<Double>> cell(Object row, Object column) {
    return samples.getOrDefault(new Cell(row, column), Map.of());
  }
}
