package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.RdfBatch;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Matches a record that the user's own {@code Predicate<RdfBatch>} accepts. */
public final class MatchCustom<R extends ConnectRecord<R>> extends Match<R> {
  private static final String CLASS = "class";

  @Override
  public ConfigDef config() {
    // Not Type.CLASS: the worker would look for it with the connector's class loader.
    return contentDefinition()
        .define(
            CLASS,
            ConfigDef.Type.STRING,
            Importance.HIGH,
            "A public `java.util.function.Predicate<RdfBatch>` with a constructor without"
                + " arguments, in a jar beside the plugin's own. If it is `Configurable`, it gets"
                + " these settings.");
  }

  @Override
  boolean passesSettingsOn() {
    return true;
  }

  @Override
  Function<R, Boolean> create(AbstractConfig config) {
    Predicate<RdfBatch> filter = instantiate(config.getString(CLASS));
    if (filter instanceof Configurable configurable) {
      configurable.configure(config.originals());
    }
    return onContent(config, filter);
  }

  @SuppressWarnings("unchecked") // Type arguments are gone at run time.
  private static Predicate<RdfBatch> instantiate(String name) {
    try {
      return Class.forName(name, false, MatchCustom.class.getClassLoader())
          .asSubclass(Predicate.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "There is no class " + name + ". Put its jar into the plugin's lib folder.", e);
    } catch (ClassCastException e) {
      throw new IllegalArgumentException(name + " is not a java.util.function.Predicate", e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "Cannot make a " + name + ": " + (e.getCause() == null ? e : e.getCause()), e);
    }
  }
}
