package io.github.jellykafka.benchmarks.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlowLinkTest {
  @Test
  void passesBytesBothWaysAndThenTheEnd() throws IOException {
    byte[] bytes = new byte[40_000];
    new Random(1).nextBytes(bytes);
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 0, loopback);
        SlowLink link = new SlowLink(50_000_000)) {
      link.leadTo(server.getLocalPort());
      try (Socket client = new Socket(loopback, URI.create("tcp://" + link.address()).getPort())) {
        try (Socket served = server.accept()) {
          client.getOutputStream().write(bytes);
          served.getOutputStream().write(served.getInputStream().readNBytes(bytes.length));
        }
        assertThat(client.getInputStream().readAllBytes()).isEqualTo(bytes);
      }
    }
  }
}
