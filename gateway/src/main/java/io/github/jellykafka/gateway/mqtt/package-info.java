/** The MQTT subscription. */
@NullMarked
package io.github.jellykafka.gateway.mqtt;

import org.jspecify.annotations.NullMarked;
