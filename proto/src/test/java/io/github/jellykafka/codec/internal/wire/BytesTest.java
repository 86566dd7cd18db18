package io.github.jellykafka.codec.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  private final Random random = new Random(7);

  @Test
  void aRangeCountsByEachOfItsBytesAndByNoOther() {
    for (int length = 0; length <= 40; length++) {
      for (int from = 0; from <= 9; from++) {
        byte[] a = filled(from + length);
        int other = random.nextInt(10);
        byte[] b = filled(other + length + random.nextInt(10));
        System.arraycopy(a, from, b, other, length);
        assertThat(Bytes.equal(a, from, b, other, length)).isTrue();
        assertThat(Bytes.hash(a, from, from + length))
            .isEqualTo(Bytes.hash(b, other, other + length));
        for (int at = other; at < other + length; at++) {
          byte was = b[at];
          b[at] ^= (byte) (1 << random.nextInt(8));
          assertThat(Bytes.equal(a, from, b, other, length)).as("%d of %d", at, length).isFalse();
          b[at] = was;
        }
      }
    }
  }

  private byte[] filled(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
