package io.github.jellykafka.it.install;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.PhysicalType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies point one way: codec, serde, RDF syntaxes, connectors, gateway, command. */
class ArchitectureTest {
  private static final String ROOT = "io.github.jellykafka.";

  @ParameterizedTest(name = "{0} uses none of {1}")
  @CsvSource({
    "codec, serde streams rdf connect console gateway cli",
    "serde, streams rdf connect console gateway cli",
    "streams, rdf connect console gateway cli",
    "rdf, serde streams connect console gateway cli",
    "connect, console gateway cli",
    "connect.file, connect.sparql",
    "connect.sparql, connect.file",
    "console, gateway cli",
    "gateway, console cli",
    "cli.embedded, codec serde streams rdf connect console gateway"
  })
  void lowerLayersDoNotKnowHigherOnes(String layer, String others) {
    for (String other : others.split(" ", -1)) {
      assertIndependent(layer, ROOT + other);
    }
  }

  @ParameterizedTest(name = "{0} does not use {1}")
  @CsvSource({
    "codec, org.apache.kafka",
    "rdf, org.apache.kafka",
    "serde, org.apache.kafka.connect",
    "streams, org.apache.kafka.connect",
    "connect, org.apache.kafka.streams",
    "connect, org.apache.kafka.connect.runtime",
    "connect, org.apache.kafka.tools"
  })
  void eachLayerNeedsOnlyWhatItsHostProvides(String layer, String library) {
    assertIndependent(layer, library);
  }

  /**
   * The codec's API calls down into its internal packages. Four types that users name must share
   * the API's package and yet lie below those, so they count as a package of their own.
   */
  @Test
  void packagesHaveNoCycles() {
    List<Class<?>> base =
        List.of(JellyException.class, JellyOptions.class, PhysicalType.class, Limits.class);
    SliceAssignment packages =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            boolean inBase = base.stream().anyMatch(type::isEquivalentTo);
            return SliceIdentifier.of(inBase ? "base" : type.getPackageName());
          }

          @Override
          public String getDescription() {
            return "packages";
          }
        };
    slices().assignedFrom(packages).should().beFreeOfCycles().check(Product.CLASSES);
  }

  private static void assertIndependent(String layer, String other) {
    noClasses()
        .that()
        .resideInAPackage(ROOT + layer + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(other + "..")
        .check(Product.CLASSES);
  }
}
