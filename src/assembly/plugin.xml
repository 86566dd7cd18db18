<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <baseDirectory>${plugin.name}</baseDirectory>
  <files>
    <file>
      <source>manifest.json</source>
      <filtered>true</filtered>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>assets</directory>
    </fileSet>
    <fileSet>
      <directory>../config</directory>
      <outputDirectory>etc</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>doc</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>target/notices</directory>
      <outputDirectory>doc</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- The worker supplies it, as it does Kafka's own jars. -->
        <exclude>org.slf4j:slf4j-api</exclude>
        <!-- Annotations for compilers. -->
        <exclude>org.jspecify:jspecify</exclude>
        <exclude>com.google.errorprone:error_prone_annotations</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
