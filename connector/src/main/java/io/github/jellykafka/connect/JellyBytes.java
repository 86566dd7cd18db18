package io.github.jellykafka.connect;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.util.Optional;

/**
 * Tells Jelly from a value in another syntax. Parsing it as a frame is not enough: Protobuf skips
 * unknown fields, so some texts are valid, empty frames.
 */
final class JellyBytes {
  /** Jelly's options come first, and hold a small number within this many bytes. */
  private static final int OPTIONS_BYTES = 32;

  private JellyBytes() {}

  /** Whether there are bytes, and none of the control characters that options and marks hold. */
  static boolean isText(byte[] bytes) {
    return bytes.length > 0 && firstControl(bytes) < 0;
  }

  /** Whether a value that is either Jelly or text is Jelly. */
  static boolean isJellyNotText(byte[] bytes) {
    int control = firstControl(bytes);
    return control >= 0
        && inspect(bytes)
            .filter(
                info ->
                    info.marked()
                        || (info.kind() == RecordKind.STANDALONE && control < OPTIONS_BYTES))
            .isPresent();
  }

  /** Whether the value has our mark, which tells it even from other binary syntaxes. */
  static boolean isMarked(byte[] bytes) {
    return inspect(bytes).filter(RecordInfo::marked).isPresent();
  }

  private static Optional<RecordInfo> inspect(byte[] bytes) {
    try {
      return Optional.of(RecordInfo.of(bytes));
    } catch (JellyException e) {
      return Optional.empty();
    }
  }

  private static int firstControl(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= 0 && bytes[i] < '\t') {
        return i;
      }
    }
    return -1;
  }
}
