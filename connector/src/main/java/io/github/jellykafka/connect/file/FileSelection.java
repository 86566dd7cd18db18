package io.github.jellykafka.connect.file;

import static io.github.jellykafka.connect.file.FileSourceSettings.FILES;

import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.common.config.ConfigException;

/** The files that the {@code files} setting names. */
final class FileSelection {
  /** A comma that is neither escaped nor between a glob's braces. */
  private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\),(?![^{]*})");

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** Hidden files, and the names that programs give a file until it is complete. */
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is)\\..*|.*(~|\\.(tmp|part|partial|filepart|crdownload))");

  private final List<String> entries;
  private final List<Path> excluded;
  private final boolean anyExtension;

  FileSelection(String setting, List<Path> excluded, boolean anyExtension) {
    this.entries =
        SEPARATOR
            .splitAsStream(setting)
            .map(entry -> entry.strip().replace("\\,", ","))
            .filter(entry -> !entry.isEmpty())
            .toList();
    this.excluded = excluded;
    this.anyExtension = anyExtension;
    if (entries.isEmpty()) {
      throw new ConfigException(FILES, setting, "Name a file, a directory or a glob");
    }
    for (String entry : entries) {
      Path root = search(entry).root();
      if (excluded.stream().anyMatch(root::startsWith)) {
        throw new ConfigException(FILES, entry, "It lies in the directory that files are moved to");
      }
    }
  }

  /**
   * The files there are now: in the order of the entries, and by name within each.
   *
   * @param mustExist whether an entry that matches nothing raises a ConfigException
   */
  List<Path> list(boolean mustExist) {
    Set<Path> files = new LinkedHashSet<>();
    for (String entry : entries) {
      List<Path> found;
      try {
        found = walk(search(entry));
      } catch (IOException e) {
        throw new ConfigException(FILES, entry, "Cannot list it: " + e);
      }
      if (found.isEmpty() && mustExist) {
        throw new ConfigException(
            FILES,
            entry,
            "It matches no RDF file on this worker. To wait for files, set "
                + FileSourceSettings.WATCH);
      }
      files.addAll(found);
    }
    return List.copyOf(files);
  }

  private Search search(String entry) {
    Matcher wildcard = WILDCARD.matcher(entry);
    // A name that exists is taken as it stands, even if it holds brackets.
    if (!wildcard.find() || exists(entry)) {
      return new Search(FileNames.path(FILES, entry), Integer.MAX_VALUE, this::hasRdfName);
    }
    int split = entry.lastIndexOf('/', wildcard.start()) + 1;
    Path root = FileNames.path(FILES, entry.substring(0, split));
    String glob = entry.substring(split);
    int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    try {
      // As in a shell, "**/" also stands for no directory at all.
      String pattern = glob.contains("{**") ? glob : glob.replace("**/", "{**/,}");
      PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
      return new Search(root, depth, file -> matcher.matches(root.relativize(file)));
    } catch (PatternSyntaxException e) {
      throw new ConfigException(FILES, entry, "Not a glob: " + e.getDescription());
    }
  }

  private static boolean exists(String entry) {
    try {
      return Files.exists(FileNames.path(FILES, entry));
    } catch (ConfigException onlyAGlob) {
      return false;
    }
  }

  private boolean hasRdfName(Path file) {
    return anyExtension || RdfSyntax.byFileName(file.getFileName().toString()).isPresent();
  }

  private List<Path> walk(Search search) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        search.root(),
        Set.of(FileVisitOption.FOLLOW_LINKS),
        search.depth(),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return isRoot(directory) || !(excluded.contains(directory) || isUnfinished(directory))
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && (isRoot(file) || (!isUnfinished(file) && search.wanted().test(file)))) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            boolean irrelevant =
                !isRoot(file) && (isUnfinished(file) || file.endsWith("lost+found"));
            if (irrelevant
                || e instanceof NoSuchFileException
                || e instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }

          private boolean isRoot(Path path) {
            return path.equals(search.root());
          }
        });
    found.sort(null);
    return found;
  }

  private static boolean isUnfinished(Path path) {
    return UNFINISHED.matcher(path.getFileName().toString()).matches();
  }

  private record Search(Path root, int depth, Predicate<Path> wanted) {}
}
