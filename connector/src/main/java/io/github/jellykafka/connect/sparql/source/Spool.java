package io.github.jellykafka.connect.sparql.source;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Statements that wait in a temporary Jelly file until their reply has proved whole. On Unix the
 * file has no name once it is open, so not even a killed worker leaves it behind.
 */
final class Spool implements AutoCloseable {
  private static final int BLOCK_STATEMENTS = 8192;
  private static final int BLOCK_CHARS = 4 << 20;

  private final FileChannel file;
  private final MessageDigest digest = DigestUtils.getSha256Digest();
  private final JellyWriter writer;

  /** A set, since neighbouring solutions of a CONSTRUCT often make the same statement. */
  private final Set<Quad> block = new LinkedHashSet<>();

  private long blockChars;
  private long statements;
  private @Nullable JellyReader reader;

  Spool() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("jelly-kafka-", ".jelly"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    writer =
        new JellyWriter(
            new DigestOutputStream(
                CloseShieldOutputStream.wrap(Channels.newOutputStream(file)), digest),
            JellyOptions.columns());
  }

  void add(Quad quad) {
    block.add(quad);
    Node object = quad.getObject();
    blockChars += object.isLiteral() ? object.getLiteralLexicalForm().length() : 0;
    if (block.size() == BLOCK_STATEMENTS || blockChars > BLOCK_CHARS) {
      try {
        writeBlock();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  /** Ends the writing, and gives a hash of all that was written. */
  String finish() {
    try {
      writeBlock();
      writer.close();
      reader =
          statements == 0
              ? null
              : new JellyReader(
                  new BufferedInputStream(Channels.newInputStream(file.position(0))), "");
    } catch (IOException e) {
      throw failure(e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  long statements() {
    return statements;
  }

  /** After {@link #finish}, the next statements; null at the end. */
  @Nullable RdfBatch next() {
    try {
      return reader == null ? null : reader.next();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void writeBlock() throws IOException {
    if (!block.isEmpty()) {
      writer.write(RdfBatch.of(List.copyOf(block)));
      statements += block.size();
      block.clear();
      blockChars = 0;
    }
  }

  private static ConnectException failure(IOException e) {
    return new ConnectException(
        "Cannot keep the reply in "
            + System.getProperty("java.io.tmpdir")
            + " (java.io.tmpdir): "
            + e,
        e);
  }
}
