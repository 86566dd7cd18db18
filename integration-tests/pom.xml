<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jellykafka</groupId>
    <artifactId>jelly-kafka-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jelly-kafka-integration-tests</artifactId>
  <description>Tests against real brokers, workers and stores.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.jellykafka</groupId>
      <artifactId>jelly-kafka-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
