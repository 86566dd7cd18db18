package io.github.jellykafka.rdf;

import static io.github.jellykafka.codec.internal.terms.TermTable.NONE;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The batch that a parser is filling.
 *
 * <p>It may be handed over in the middle of a statement: when it is full, and whenever the parser
 * looks at the input. Ids then change. So a parser {@linkplain #hold holds} each term on a stack
 * here and knows it by its slot, and the terms on the stack are carried into the next batch.
 */
final class OpenBatch {
  /** The size at which a batch is full, for a document that is wanted whole. */
  static final long NEVER_FULL = Long.MAX_VALUE / 2;

  /** The slot that always holds the default graph. */
  static final int DEFAULT_GRAPH = 0;

  private static final int PREFIX_BYTES = 64;

  final TermTableBuilder terms;

  private final StatementsBuilder statements = new StatementsBuilder();
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private final Consumer<RdfBatch> consumer;
  private final long usualBytes;
  private long fullAt;
  private long number;
  private int[] held = new int[16];
  private int top = DEFAULT_GRAPH + 1;

  OpenBatch(Consumer<RdfBatch> consumer, long usualBytes) {
    this.consumer = consumer;
    this.usualBytes = usualBytes;
    this.fullAt = usualBytes;
    this.terms = statements.terms();
  }

  /** What many IRIs or labels start with. Each batch that needs it holds it once. */
  static final class Head {
    private final byte[] text;
    private long batch = -1;
    private int id;

    Head(byte[] text) {
      this.text = text;
    }
  }

  int idOf(Head head) {
    if (head.batch != number) {
      int length = head.text.length;
      head.batch = number;
      head.id =
          length == 0
              ? NONE
              : terms.add(TermKind.HEAD, NONE, terms.append(head.text, 0, length), length);
    }
    return head.id;
  }

  /** Puts a term on the stack, and gives its slot. */
  int hold(int id) {
    if (top == held.length) {
      held = Arrays.copyOf(held, 2 * top);
    }
    held[top] = id;
    return top++;
  }

  int id(int slot) {
    return held[slot];
  }

  void set(int slot, int id) {
    held[slot] = id;
  }

  /** The slot that the next term gets. */
  int top() {
    return top;
  }

  /** Takes this slot and all later ones off the stack. */
  void drop(int slot) {
    top = slot;
  }

  /** Moves a term down to an earlier slot, drops all above that, and gives it. */
  int collapse(int slot, int term) {
    held[slot] = held[term];
    top = slot + 1;
    return slot;
  }

  /** Makes a slot fit to be the graph of statements. */
  void asGraph(int slot) {
    held[slot] = terms.asGraph(held[slot]);
  }

  /** Adds the statement of the terms in these slots. */
  void add(int subject, int predicate, int object, int graph) {
    statements.add(held[subject], held[predicate], held[object], held[graph]);
  }

  void declare(String prefix, String iri) {
    // A batch's prefixes count as declared before its first statement.
    if (statements.size() > 0 && usualBytes != NEVER_FULL) {
      flush();
    }
    prefixes.put(prefix, iri);
    fullAt -= PREFIX_BYTES + prefix.length() + iri.length();
    flushIfFull();
  }

  void flushIfFull() {
    if (statements.byteSize() >= fullAt) {
      startNext();
    }
  }

  /** Hands over the statements and prefixes so far, if there are any. */
  void flush() {
    if (statements.size() > 0 || !prefixes.isEmpty()) {
      startNext();
    }
  }

  private void startNext() {
    PackedStatements finished = statements.build();
    RdfBatch batch = RdfBatch.of(finished, prefixes);
    prefixes.clear();
    number++;
    for (int slot = DEFAULT_GRAPH + 1; slot < top; slot++) {
      held[slot] = terms.copy(finished.terms(), held[slot]);
    }
    // Else a huge subject would fill every batch, and be copied for each of its statements.
    long carried = statements.byteSize();
    fullAt = carried + Math.max(usualBytes, carried);
    if (batch.size() > 0 || !batch.prefixes().isEmpty()) {
      consumer.accept(batch);
    }
  }
}
