# Build from the repository's root:
#   docker build -f docker/Dockerfile -t jelly-kafka-connect .

# Only for the Compose stack. Apache Jena publishes Fuseki as a jar, and no image of it.
FROM maven:3.9-eclipse-temurin-17 AS fuseki-download
RUN mvn -B -q dependency:copy -DoutputDirectory=/download -Dmdep.stripVersion \
    -Dartifact=org.apache.jena:jena-fuseki-server:5.6.0

FROM eclipse-temurin:21-jre AS fuseki
COPY --from=fuseki-download /download/jena-fuseki-server.jar /opt/fuseki.jar
USER nobody
EXPOSE 3030
CMD ["java", "-cp", "/opt/fuseki.jar", "org.apache.jena.fuseki.main.cmds.FusekiMainCmd", \
     "--no-cors", "--mem", "/ds"]

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN mvn -B -q -Dmaven.test.skip -pl src -am package

# The official Kafka image as a distributed Connect worker with the plugin.
FROM apache/kafka:4.4.0 AS connect
COPY --from=build /build/src/target/plugins /usr/local/share/kafka/plugins
COPY config/connect-distributed.properties docker/worker.properties /etc/jelly-kafka/
ENV LANG=C.UTF-8
EXPOSE 8083
# Where a key occurs twice, the later value holds.
CMD ["sh", "-c", "cat /etc/jelly-kafka/connect-distributed.properties /etc/jelly-kafka/worker.properties > /tmp/worker.properties && exec /opt/kafka/bin/connect-distributed.sh /tmp/worker.properties"]
