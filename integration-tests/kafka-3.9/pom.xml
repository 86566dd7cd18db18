<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jellykafka</groupId>
    <artifactId>jelly-kafka-stock-kafka</artifactId>
    <version>0.1.0</version>
    <relativePath>../../cli/kafka/pom.xml</relativePath>
  </parent>

  <artifactId>jelly-kafka-oldest-kafka</artifactId>
  <packaging>pom</packaging>
  <description>The oldest Kafka that the plugin supports, in target/libs, for tests.</description>

  <properties>
    <kafka.version>3.9.2</kafka.version>
  </properties>
</project>
