package io.github.jellykafka.connect.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Which of a connector's tasks this is. Connect does not tell a task, so its connector does. */
record TaskIdentity(String connector, int index, int count) {
  private static final String INDEX = "task.index";
  private static final String COUNT = "task.count";

  static List<Map<String, String>> assign(Map<String, String> props, int count) {
    return IntStream.range(0, count).mapToObj(index -> taskProps(props, index, count)).toList();
  }

  static TaskIdentity of(Map<String, String> props) {
    return new TaskIdentity(
        props.getOrDefault("name", "unnamed"),
        Integer.parseInt(props.getOrDefault(INDEX, "0")),
        Integer.parseInt(props.getOrDefault(COUNT, "1")));
  }

  String name() {
    return connector + '-' + index;
  }

  /** Every task lists all files and takes its share, so new files need no rebalance. */
  boolean owns(String fileUri) {
    return Math.floorMod(fileUri.hashCode(), count) == index;
  }

  private static Map<String, String> taskProps(Map<String, String> props, int index, int count) {
    Map<String, String> task = new HashMap<>(props);
    task.put(INDEX, Integer.toString(index));
    task.put(COUNT, Integer.toString(count));
    return task;
  }
}
