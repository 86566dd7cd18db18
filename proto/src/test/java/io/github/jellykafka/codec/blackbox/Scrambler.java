package io.github.jellykafka.codec.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.WireFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Writes a message in one of the other ways that protobuf allows, all of which mean the same. */
final class Scrambler {
  enum Liberty {
    SHUFFLED_FIELDS,
    UNKNOWN_FIELDS,
    UNPACKED_NUMBERS,
    MERGED_MESSAGES,
    /** A field, or another member of its oneof, comes earlier with a value that then loses. */
    REPLACED_VALUES,
    PADDED_VARINTS
  }

  private final Random random;
  private final Set<Liberty> liberties;

  Scrambler(Random random, Set<Liberty> liberties) {
    this.random = random;
    this.liberties = liberties;
  }

  byte[] write(Message message) {
    return Frames.concat(fields(message).toArray(byte[][]::new));
  }

  /** The occurrences of the fields. Those of one field keep their order. */
  private List<byte[]> fields(Message message) {
    List<Deque<byte[]>> fields = new ArrayList<>();
    message.getAllFields().forEach((field, value) -> fields.add(occurrences(field, value)));
    while (takes(Liberty.UNKNOWN_FIELDS)) {
      fields.add(random.nextInt(fields.size() + 1), new ArrayDeque<>(List.of(unknown(message))));
    }
    List<byte[]> all = new ArrayList<>();
    while (!fields.isEmpty()) {
      int index = liberties.contains(Liberty.SHUFFLED_FIELDS) ? random.nextInt(fields.size()) : 0;
      all.add(fields.get(index).remove());
      fields.removeIf(Deque::isEmpty);
    }
    return all;
  }

  private Deque<byte[]> occurrences(FieldDescriptor field, Object value) {
    Deque<byte[]> out = new ArrayDeque<>();
    if (field.isPacked()) {
      numbers(field, (List<?>) value, out);
    } else if (field.isRepeated()) {
      ((List<?>) value).forEach(item -> out.add(single(field, item)));
    } else {
      if (takes(Liberty.REPLACED_VALUES)) {
        loser(field).ifPresent(out::add);
      }
      if (value instanceof Message message && takes(Liberty.MERGED_MESSAGES)) {
        List<byte[]> inner = fields(message);
        int cut = random.nextInt(inner.size() + 1);
        out.add(sized(field.getNumber(), inner.subList(0, cut)));
        out.add(sized(field.getNumber(), inner.subList(cut, inner.size())));
      } else {
        out.add(single(field, value));
      }
    }
    return out;
  }

  private void numbers(FieldDescriptor field, List<?> numbers, Deque<byte[]> out) {
    List<byte[]> packed = new ArrayList<>();
    for (Object number : numbers) {
      if (takes(Liberty.UNPACKED_NUMBERS)) {
        out.add(sized(field.getNumber(), packed));
        packed.clear();
        out.add(single(field, number));
      } else {
        packed.add(varint((Integer) number));
      }
    }
    out.add(sized(field.getNumber(), packed));
  }

  private Optional<byte[]> loser(FieldDescriptor field) {
    FieldDescriptor rival = field;
    if (field.getContainingOneof() != null) {
      List<FieldDescriptor> members = field.getContainingOneof().getFields();
      rival = members.get(random.nextInt(members.size()));
    }
    return switch (rival.getJavaType()) {
      case STRING -> Optional.of(single(rival, "loser"));
      case BYTE_STRING -> Optional.of(single(rival, ByteString.copyFromUtf8("loser")));
      case MESSAGE ->
          // The same message again would merge, not lose.
          rival.equals(field) ? Optional.empty() : Optional.of(sized(rival.getNumber(), List.of()));
      default -> Optional.of(single(rival, 77));
    };
  }

  private byte[] single(FieldDescriptor field, Object value) {
    int number = field.getNumber();
    if (value instanceof Message message) {
      return sized(number, fields(message));
    }
    if (value instanceof String text) {
      return sized(number, List.of(text.getBytes(UTF_8)));
    }
    if (value instanceof ByteString bytes) {
      return sized(number, List.of(bytes.toByteArray()));
    }
    int integer = 1; // A boolean that is present is true.
    if (value instanceof EnumValueDescriptor constant) {
      integer = constant.getNumber();
    } else if (value instanceof Integer plain) {
      integer = plain;
    }
    return Frames.concat(tag(number, WireFormat.WIRETYPE_VARINT), varint(integer));
  }

  /** A field of any wire type with a free number, or a known number with a fixed-width type. */
  private byte[] unknown(Message message) {
    int number = RandomRdf.pick(random, 1 + random.nextInt(20), 2047, (1 << 29) - 1);
    boolean free = message.getDescriptorForType().findFieldByNumber(number) == null;
    return switch (random.nextInt(free ? 5 : 2)) {
      case 0 -> Frames.concat(tag(number, WireFormat.WIRETYPE_FIXED32), new byte[4]);
      case 1 -> Frames.concat(tag(number, WireFormat.WIRETYPE_FIXED64), new byte[8]);
      case 2 -> Frames.concat(tag(number, WireFormat.WIRETYPE_VARINT), Frames.varint(-1));
      case 3 -> sized(number, List.of(new byte[] {-1, 0, -1}));
      default ->
          Frames.concat(
              tag(number, WireFormat.WIRETYPE_START_GROUP),
              sized(1, List.of()),
              tag(number, WireFormat.WIRETYPE_END_GROUP));
    };
  }

  private byte[] sized(int number, List<byte[]> parts) {
    byte[] content = Frames.concat(parts.toArray(byte[][]::new));
    return Frames.concat(
        tag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED), varint(content.length), content);
  }

  private byte[] tag(int number, int wireType) {
    return varint((number << 3) | wireType);
  }

  private byte[] varint(int value) {
    byte[] bytes = Frames.varint(Integer.toUnsignedLong(value));
    if (bytes.length == 5 || !takes(Liberty.PADDED_VARINTS)) {
      return bytes;
    }
    bytes[bytes.length - 1] |= (byte) 0x80;
    return Arrays.copyOf(bytes, bytes.length + 1);
  }

  private boolean takes(Liberty liberty) {
    return liberties.contains(liberty) && random.nextInt(3) == 0;
  }
}
