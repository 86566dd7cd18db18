package io.github.jellykafka.gateway.format;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** One Jelly stream. A mark is in the metadata of an item's last frame. */
final class JellyFormat implements Format {
  private static final String KEY_PREFIX = "jelly-kafka.";
  private static final int METADATA = 15;

  private final FrameEncoder encoder;
  private final boolean shared;

  JellyFormat(JellyOptions options, boolean shared) {
    this.encoder = new FrameEncoder(options);
    this.shared = shared;
  }

  @Override
  public RdfSyntax syntax() {
    return RdfSyntax.JELLY;
  }

  @Override
  public synchronized List<byte[]> write(RdfBatch batch, Mark mark) {
    List<byte[]> frames = new ArrayList<>(encoder.encode(batch));
    // Protobuf fields may come in any order, so metadata can simply follow the frame.
    ByteArrayOutputStream last = new ByteArrayOutputStream();
    last.writeBytes(frames.remove(frames.size() - 1));
    UnknownFieldSet.Field.Builder entries = UnknownFieldSet.Field.newBuilder();
    mark.fields()
        .forEach((key, value) -> entries.addLengthDelimited(entry(KEY_PREFIX + key, value)));
    last.writeBytes(
        UnknownFieldSet.newBuilder().addField(METADATA, entries.build()).build().toByteArray());
    frames.add(last.toByteArray());
    return frames;
  }

  @Override
  public boolean isShared() {
    return shared;
  }

  private static ByteString entry(String key, String value) {
    return UnknownFieldSet.newBuilder()
        .mergeLengthDelimitedField(1, ByteString.copyFromUtf8(key))
        .mergeLengthDelimitedField(2, ByteString.copyFromUtf8(value))
        .build()
        .toByteString();
  }
}
