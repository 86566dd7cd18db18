package io.github.jellykafka.it.install;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ConfigKey;
import org.apache.kafka.connect.connector.Connector;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;

/** Finds every ConfigDef in the product, and writes them as the text of docs/configuration.md. */
final class ConfigurationReference {
  static final String REGENERATE =
      "mvn -q -Dquick -pl integration-tests -am test -Dtest=ConfigurationReferenceTest -Dregenerate";

  private static final Pattern RANGE = Pattern.compile("\\[([-\\d.]+),\\.\\.\\.(?:,([-\\d.]+))?]");
  private static final List<Map.Entry<Class<?>, String>> PLUGIN_KINDS =
      List.of(
          Map.entry(Converter.class, "converter"),
          Map.entry(Connector.class, "connector"),
          Map.entry(Predicate.class, "predicate"),
          Map.entry(Transformation.class, "transform"));

  /** The settings of one class. */
  private record Section(String title, String kind, ConfigDef definition) {}

  private ConfigurationReference() {}

  static String text() throws ReflectiveOperationException {
    List<Section> sections = sections();
    StringBuilder text = new StringBuilder("# Configuration\n\n");
    text.append("This page is generated from the code. After changing a setting, run:\n\n");
    text.append("```sh\n").append(REGENERATE).append("\n```\n\n");
    for (Section section : sections) {
      text.append("- [%s](#%s)\n".formatted(section.title(), anchor(section)));
    }
    for (Section section : sections) {
      text.append("\n## %s\n\n%s\n\n".formatted(section.title(), section.kind()));
      Map<String, ConfigKey> keys = new LinkedHashMap<>(section.definition().configKeys());
      Section serde = sections.get(0);
      if (!section.equals(serde) && keys.keySet().containsAll(serde.definition().names())) {
        keys.keySet().removeAll(serde.definition().names());
        text.append(
            "It also takes the settings of [%s](#%s).\n\n".formatted(serde.title(), anchor(serde)));
      }
      text.append(table(keys.values()));
    }
    return text.toString();
  }

  /** The classes that a worker can load. */
  private static List<Class<?>> plugins(Class<?> kind) {
    return publicClasses()
        .filter(type -> type.isAssignableTo(kind))
        .filter(type -> !type.getModifiers().contains(JavaModifier.ABSTRACT))
        .<Class<?>>map(JavaClass::reflect)
        .toList();
  }

  /** The public ConfigDefs of the library and the console tools, then those of the plugins. */
  private static List<Section> sections() throws ReflectiveOperationException {
    List<Section> plugins = new ArrayList<>();
    for (Class<?> type :
        PLUGIN_KINDS.stream()
            .flatMap(kind -> plugins(kind.getKey()).stream())
            .distinct()
            .toList()) {
      Object definition = type.getMethod("config").invoke(type.getConstructor().newInstance());
      String kinds =
          PLUGIN_KINDS.stream()
              .filter(kind -> kind.getKey().isAssignableFrom(type))
              .map(Map.Entry::getValue)
              .collect(joining(" and "));
      String line = "The " + kinds + " `" + type.getName() + "`.";
      plugins.add(new Section(type.getSimpleName(), line, (ConfigDef) definition));
    }
    List<Section> sections = new ArrayList<>();
    for (JavaClass type :
        publicClasses().filter(ConfigurationReference::isLibraryConfig).toList()) {
      for (var method : type.reflect().getMethods()) {
        if (Modifier.isStatic(method.getModifiers())
            && method.getParameterCount() == 0
            && method.getReturnType() == ConfigDef.class) {
          String line = "Defined by `" + type.getName() + "`.";
          sections.add(new Section(type.getSimpleName(), line, (ConfigDef) method.invoke(null)));
        }
      }
    }
    // The serde's come first, and those of the console tools last.
    sections.addAll(plugins);
    sections.sort(comparing(section -> section.kind().contains(".console.")));
    return sections;
  }

  private static boolean isLibraryConfig(JavaClass type) {
    return type.getPackageName().matches("io\\.github\\.jellykafka\\.(serde|streams|console).*");
  }

  private static Stream<JavaClass> publicClasses() {
    return Product.CLASSES.stream()
        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
        .sorted(comparing(JavaClass::getName));
  }

  private static String table(Collection<ConfigKey> all) {
    List<ConfigKey> keys = all.stream().filter(key -> !key.internalConfig).toList();
    if (keys.isEmpty()) {
      return "It has no settings.\n";
    }
    StringBuilder table =
        new StringBuilder(
            "| Setting | Type | Default | Description |\n| --- | --- | --- | --- |\n");
    for (ConfigKey key : keys) {
      table.append(
          "| `%s` | %s | %s | %s |\n"
              .formatted(
                  key.name,
                  key.type.name().toLowerCase(Locale.ROOT),
                  cell(defaultOf(key)),
                  cell(key.documentation + validValues(key))));
    }
    return table.toString();
  }

  private static String defaultOf(ConfigKey key) {
    if (!key.hasDefault()) {
      return "required";
    }
    String value = ConfigDef.convertToString(key.defaultValue, key.type);
    return value == null || value.isEmpty() ? "none" : "`" + value + "`";
  }

  /** What a validator says of itself, if it is a range or a list of choices. */
  private static String validValues(ConfigKey key) {
    String text = String.valueOf(key.validator).replace("(case insensitive) ", "");
    Matcher range = RANGE.matcher(text);
    if (range.matches()) {
      return range.group(2) == null
          ? " At least " + range.group(1) + "."
          : " From " + range.group(1) + " to " + range.group(2) + ".";
    }
    if (!text.matches("\\[[^\\]]*]")) {
      return "";
    }
    Stream<String> choices = Stream.of(text.substring(1, text.length() - 1).split(", ", -1));
    return " One of "
        + choices
            .map(choice -> choice.toLowerCase(Locale.ROOT))
            .sorted()
            .collect(joining("`, `", "`", "`."));
  }

  private static String cell(String text) {
    return text.replace("|", "\\|").replaceAll("\\s+", " ");
  }

  private static String anchor(Section section) {
    return section.title().toLowerCase(Locale.ROOT);
  }
}
