# Kafka, Connect with the plugin, and Fuseki, for trying things out. None of them asks for a
# password, so every port is published on loopback only.
name: jelly-kafka

services:
  kafka:
    image: apache/kafka:4.4.0
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,STACK://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,STACK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,STACK:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: STACK
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:19092 --list
      interval: 5s
      timeout: 20s
      retries: 20

  connect:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: connect
    depends_on:
      kafka:
        condition: service_healthy
    ports:
      - 127.0.0.1:8083:8083
    volumes:
      - ${RDF_DIR:-./data}:/data:ro

  fuseki:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: fuseki
    ports:
      - 127.0.0.1:3030:3030
