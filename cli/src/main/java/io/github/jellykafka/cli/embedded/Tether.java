package io.github.jellykafka.cli.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/**
 * The main class of every child JVM: runs another main class, and ends the process when standard
 * input ends. The system closes that pipe however the parent dies, SIGKILL included.
 *
 * <p>Its class file is copied to the child alone, so it uses nothing but the JDK.
 */
public final class Tether {
  /** A cluster id: format the broker's storage first, which saves starting a JVM for it. */
  static final String FORMAT_PROPERTY = "tether.format";

  private Tether() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watcher = new Thread(Tether::haltWithParent, "tether");
    watcher.setDaemon(true);
    watcher.start();

    String clusterId = System.getProperty(FORMAT_PROPERTY);
    if (clusterId != null) {
      String[] format = {
        "format", "--ignore-formatted", "--cluster-id=" + clusterId, "-c", args[1]
      };
      Class.forName("kafka.tools.StorageTool")
          .getMethod("execute", String[].class, PrintStream.class)
          .invoke(null, format, System.out);
    }
    Object rest = Arrays.copyOfRange(args, 1, args.length);
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
  }

  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException broken) {
      System.err.println("Lost the parent process: " + broken);
    }
    Runtime.getRuntime().halt(1);
  }
}
