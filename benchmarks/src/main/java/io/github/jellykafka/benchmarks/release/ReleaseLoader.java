package io.github.jellykafka.benchmarks.release;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Takes jelly-kafka's classes from a built checkout, and shares Jena, Kafka and all else. */
final class ReleaseLoader extends URLClassLoader {
  private static final List<String> MODULES =
      List.of("proto", "serde", "connector", "gateway", "cli");

  ReleaseLoader(Path home) throws IOException {
    super(new URL[0], ReleaseLoader.class.getClassLoader());
    for (String module : MODULES) {
      addURL(home.resolve(module).resolve("target/classes").toUri().toURL());
    }
    addURL(LinkedVersion.class.getProtectionDomain().getCodeSource().getLocation());
  }

  Version link() {
    try {
      return (Version) loadClass(LinkedVersion.class.getName()).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load " + Release.NAME, e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!isOwn(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  private static boolean isOwn(String name) {
    return name.equals(LinkedVersion.class.getName())
        || (name.startsWith("io.github.jellykafka.")
            && !name.startsWith("io.github.jellykafka.benchmarks."));
  }
}
