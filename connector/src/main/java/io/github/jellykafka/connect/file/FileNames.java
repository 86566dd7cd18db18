package io.github.jellykafka.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigException;

/**
 * Paths to and from text. Workers often run in the C locale, where Java cannot spell a name with an
 * accent, but a file URI carries the name's very bytes in any locale.
 */
final class FileNames {
  /** The start of a URL. One letter and a colon are a drive of Windows. */
  private static final Pattern URL = Pattern.compile("\\p{Alpha}[\\p{Alnum}+.-]+:/+");

  private FileNames() {}

  /** The absolute path that a setting names. */
  static Path path(String setting, String text) {
    Matcher url = URL.matcher(text);
    if (url.lookingAt()) {
      // The rest is not shown, since a URL may hold a password.
      throw new ConfigException(
          setting,
          url.group() + "...",
          "Give a path on the worker, such as /data/rdf, not a URL. Mount remote storage, or copy its files there");
    }
    try {
      return Path.of(text).toAbsolutePath().normalize();
    } catch (InvalidPathException unspellable) {
      String root = text.startsWith("/") ? "file://" : Path.of("").toUri().toString();
      try {
        return Path.of(URI.create(root + escape(text).replace("%2F", "/"))).normalize();
      } catch (IllegalArgumentException e) {
        throw new ConfigException(setting, text, "Not a path: " + unspellable.getReason());
      }
    }
  }

  /** The file's name in offsets, keys and headers. */
  static String uri(Path file) {
    return file.toUri().toString();
  }

  /** The file's name in messages. */
  static String display(Path file) {
    return file.toUri().getPath().replaceAll("\\p{Cntrl}", "?");
  }

  /** A file of the same name, with something before and after it, in another directory. */
  static Path renamed(Path file, Path directory, String before, String after) {
    String path = file.toUri().getRawPath();
    String name = before + path.substring(path.lastIndexOf('/') + 1) + after;
    return Path.of(URI.create(uri(directory).replaceFirst("/?$", "/") + name));
  }

  /** Any text as one safe segment of a path. */
  static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
