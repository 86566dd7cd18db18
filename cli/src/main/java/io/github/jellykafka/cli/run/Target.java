package io.github.jellykafka.cli.run;

import java.io.IOException;
import java.io.PrintWriter;

/** Where the statements go. */
interface Target {
  /** The settings of the sink connector, the same object on every call. */
  ConnectorSettings sink();

  /** Completes the target once the sink has written everything, and says where the data is. */
  void finish(PrintWriter out) throws IOException;
}
