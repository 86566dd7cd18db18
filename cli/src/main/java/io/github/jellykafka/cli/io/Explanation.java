package io.github.jellykafka.cli.io;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Words for people: a failure and its causes without class names or stack frames, and counts. */
public final class Explanation {
  private static final Pattern CLASS_NAME =
      Pattern.compile("^(?:Caused by: )?(?:(?:[a-z]\\w*+\\.)++[A-Z][\\w$]*+: )*+");

  /** What Connect wraps around every failure of a task. */
  private static final List<String> WRAPPERS =
      List.of("Exiting WorkerSinkTask", "Tolerance exceeded", "Unrecoverable exception");

  private Explanation() {}

  public static String of(Throwable failure) {
    return join(ExceptionUtils.getThrowableList(failure).stream().map(Explanation::own).toList());
  }

  /** From a stack trace in text, as a Connect worker reports it. */
  public static String ofTrace(String trace) {
    return join(trace.lines().filter(line -> !line.startsWith("\t")).toList());
  }

  /** Such as "1 record" or "1,200 records". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static String own(Throwable failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or directory";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    return failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
  }

  private static String join(List<String> messages) {
    StringBuilder text = new StringBuilder();
    for (String message : messages) {
      String plain = CLASS_NAME.matcher(message).replaceFirst("").stripTrailing();
      if (text.indexOf(plain) < 0 && WRAPPERS.stream().noneMatch(plain::startsWith)) {
        text.append(text.isEmpty() ? "" : "\n  ").append(plain);
      }
    }
    return text.toString();
  }
}
