<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jellykafka</groupId>
    <artifactId>jelly-kafka-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jelly-kafka-plugin</artifactId>
  <packaging>pom</packaging>
  <description>The Confluent Hub archive of the Connect plugin.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.jellykafka</groupId>
      <artifactId>jelly-kafka-connector</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.jellykafka</groupId>
      <artifactId>jelly-kafka-gateway</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- A worker loads every jar in the folder, so none of an earlier build may stay. -->
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>start-empty</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <descriptors>
            <descriptor>assembly/plugin.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <recompressZippedFiles>false</recompressZippedFiles>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>${plugin.name}</finalName>
              <formats>
                <format>zip</format>
              </formats>
            </configuration>
          </execution>
          <!-- target/plugins is the archive unpacked: a worker's plugin.path. -->
          <execution>
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>plugins</finalName>
              <formats>
                <format>dir</format>
              </formats>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The third-party notices. -->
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
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
