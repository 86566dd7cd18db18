package io.github.jellykafka.gateway.stream;

import java.time.Duration;

/**
 * What a server allows each stream.
 *
 * @param memoryBytes the weight of the windows that it keeps
 * @param maxWindow the longest that an item waits for others
 * @param heartbeat the longest silence
 * @param stall how long a client may take nothing before it is disconnected
 */
public record StreamLimits(
    long memoryBytes, Duration maxWindow, Duration heartbeat, Duration stall) {}
