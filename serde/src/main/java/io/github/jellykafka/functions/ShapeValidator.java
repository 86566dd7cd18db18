package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.shacl.ShaclValidator;
import org.apache.jena.shacl.Shapes;
import org.apache.jena.shacl.ValidationReport;
import org.apache.jena.shacl.validation.ReportEntry;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.sparql.graph.GraphWrapper;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.vocabulary.OWL2;

/**
 * Validates a record against SHACL shapes. The data graph is the union of the record's graphs. A
 * record is valid when it has no result of the severity {@code sh:Violation} or of a custom one.
 *
 * <p>Needs {@code org.apache.jena:jena-shacl} on the class path.
 */
public final class ShapeValidator implements Predicate<RdfBatch> {
  // The message ends up in logs and in the headers of dead letters.
  private static final int LISTED_RESULTS = 20;
  private static final int RESULT_LENGTH = 500;

  private final Shapes shapes;
  private final TimeLimit limit;

  /** With a time limit of ten seconds a record. */
  public ShapeValidator(Graph shapes) {
    this(shapes, TimeLimit.DEFAULT);
  }

  public ShapeValidator(Graph shapes, Duration timeLimit) {
    this.limit = new TimeLimit(timeLimit);
    try {
      this.shapes = Shapes.parse(shapes);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("The shapes are not valid SHACL: " + e.getMessage(), e);
    }
    if (this.shapes.getTargetShapes().isEmpty()) {
      throw new IllegalArgumentException("No shape has a target, so every record would pass");
    }
    requireSelfContained(shapes);
  }

  /** Whether the record is valid. */
  @Override
  public boolean test(RdfBatch batch) {
    return violations(validate(batch)).isEmpty();
  }

  /**
   * Returns a valid record as it is.
   *
   * @throws ShapeViolationException for any other
   */
  public RdfBatch require(RdfBatch batch) {
    ValidationReport report = validate(batch);
    List<ReportEntry> violations = violations(report);
    if (violations.isEmpty()) {
      return batch;
    }
    StringBuilder message =
        new StringBuilder("The record does not conform to the shapes. Violations: ")
            .append(violations.size());
    violations.stream()
        .limit(LISTED_RESULTS)
        .forEach(entry -> message.append("\n  ").append(describe(entry)));
    throw new ShapeViolationException(message.toString(), RdfBatch.of(report.getGraph()));
  }

  /** The SHACL validation report, warnings included. */
  public RdfBatch report(RdfBatch batch) {
    return RdfBatch.of(validate(batch).getGraph());
  }

  private ValidationReport validate(RdfBatch batch) {
    Graph data = GraphFactory.createGraphMem();
    batch.quads().forEach(quad -> data.add(quad.asTriple()));
    TimedGraph timed = new TimedGraph(data, limit);
    try {
      ValidationReport report = ShaclValidator.get().validate(shapes, timed);
      // A FILTER swallows exceptions, so a report that was cut short must not be believed.
      timed.check();
      return report;
    } catch (JenaException e) {
      throw new FunctionException("Validation failed: " + e.getMessage(), e);
    }
  }

  private static List<ReportEntry> violations(ValidationReport report) {
    return report.getEntries().stream()
        .filter(entry -> !List.of(SHACL.Info, SHACL.Warning).contains(entry.severity().level()))
        .toList();
  }

  private static String describe(ReportEntry entry) {
    String line =
        NodeFmtLib.strNT(entry.focusNode())
            + (entry.resultPath() == null ? "" : " at " + entry.resultPath())
            + (entry.value() == null ? "" : " with " + NodeFmtLib.strNT(entry.value()))
            + ": "
            + Objects.requireNonNullElse(entry.message(), entry.sourceConstraintComponent());
    return StringUtils.abbreviate(StringUtils.normalizeSpace(line), RESULT_LENGTH);
  }

  private static void requireSelfContained(Graph shapes) {
    for (Node property : List.of(SHACL.select, SHACL.ask)) {
      shapes.find(Node.ANY, property, Node.ANY).toList().stream()
          .map(Triple::getObject)
          .filter(Node::isLiteral)
          .forEach(query -> RecordQuery.requireLocal(query.getLiteralLexicalForm()));
    }
    for (Triple triple : shapes.find(Node.ANY, OWL2.imports.asNode(), Node.ANY).toList()) {
      Node imported = triple.getObject();
      if (!imported.hasURI(SHACL.getURI()) && !shapes.contains(imported, Node.ANY, Node.ANY)) {
        throw new IllegalArgumentException(
            "The shapes import %s, which is never loaded: copy its shapes in, or remove the import"
                .formatted(NodeFmtLib.strNT(imported)));
      }
    }
  }

  /** The validator has no time limit of its own, but it never goes long without a look-up. */
  private static final class TimedGraph extends GraphWrapper {
    private final TimeLimit limit;
    private final long start = System.nanoTime();

    TimedGraph(Graph data, TimeLimit limit) {
      super(data);
      this.limit = limit;
    }

    @Override
    public ExtendedIterator<Triple> find(Triple pattern) {
      check();
      return super.find(pattern);
    }

    @Override
    public ExtendedIterator<Triple> find(Node subject, Node predicate, Node object) {
      check();
      return super.find(subject, predicate, object);
    }

    void check() {
      if ((System.nanoTime() - start) / 1_000_000 > limit.millis()) {
        throw limit.exceeded("Validation");
      }
    }
  }
}
