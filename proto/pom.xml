<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jellykafka</groupId>
    <artifactId>jelly-kafka-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jelly-kafka-proto</artifactId>
  <description>The Jelly protocol: RdfBatch, encoder, decoder and files.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.jena</groupId>
      <artifactId>jena-arq</artifactId>
    </dependency>
    <dependency>
      <groupId>eu.neverblink.jelly</groupId>
      <artifactId>jelly-jena</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Classes from the schema check the codec in tests. They are not in the jar. -->
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
        <version>3.10.3</version>
        <executions>
          <execution>
            <goals>
              <goal>generate-test</goal>
            </goals>
            <configuration>
              <protocVersion>${protobuf.version}</protocVersion>
              <sourceDirectories>
                <sourceDirectory>${project.basedir}/src/main/proto</sourceDirectory>
              </sourceDirectories>
              <ignoreProjectDependencies>true</ignoreProjectDependencies>
              <skip>${maven.test.skip}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Fuzzes the decoder: see docs/testing.md. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>600</fuzz.seconds>
        <fuzz.dir>${project.build.directory}/fuzz</fuzz.dir>
        <fuzz.package>io.github.jellykafka.codec.blackbox</fuzz.package>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <workingDirectory>${fuzz.dir}</workingDirectory>
            </configuration>
            <executions>
              <execution>
                <id>seeds</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath ${fuzz.package}.FuzzSeeds corpus</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>fuzz</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>
                    -Xmx512m -XX:+UseSerialGC -cp %classpath com.code_intelligence.jazzer.Jazzer
                    --target_class=${fuzz.package}.DecoderFuzzer
                    --instrumentation_includes=io.github.jellykafka.codec.**
                    --custom_hook_includes=io.github.jellykafka.codec.**
                    -max_total_time=${fuzz.seconds} -max_len=4096 -timeout=60
                    -print_final_stats=1 corpus
                  </commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The sources and Javadoc of the library. -->
    <profile>
      <id>distribution</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
