package io.github.jellykafka.codec;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.RandomAccess;
import java.util.Spliterator;
import org.apache.jena.sparql.core.Quad;

/**
 * A read-only view of a batch's statements. The JDK's wrapper serves every list in the JVM, so the
 * compiler can seldom see through it.
 */
final class QuadList extends AbstractList<Quad> implements RandomAccess {
  private final Quad[] quads;

  QuadList(Quad[] quads) {
    this.quads = quads;
  }

  @Override
  public Quad get(int index) {
    return quads[index];
  }

  @Override
  public int size() {
    return quads.length;
  }

  @Override
  public Iterator<Quad> iterator() {
    return Arrays.asList(quads).iterator();
  }

  @Override
  public Spliterator<Quad> spliterator() {
    return Arrays.spliterator(quads);
  }

  @Override
  public Object[] toArray() {
    return Arrays.asList(quads).toArray();
  }

  @Override
  public <T> T[] toArray(T[] array) {
    return Arrays.asList(quads).toArray(array);
  }
}
