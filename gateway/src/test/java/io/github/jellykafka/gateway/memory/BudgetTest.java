package io.github.jellykafka.gateway.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.gateway.memory.Budget.Claim;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private final Budget budget = new Budget(1000);

  @Test
  void whatNeverFitsIsTooLargeAndWhatMayFitLaterIsNot() throws InterruptedException {
    assertThatThrownBy(() -> budget.claim(Long.MAX_VALUE).await(1001, 0))
        .hasMessageContaining("send less");
    Claim kept;
    try (Claim parsing = budget.claim(0)) {
      parsing.await(0, 5000);
      kept = parsing.split(400);
    }
    assertThatThrownBy(() -> budget.claim(1000).await(601, 0)).hasMessageContaining("again later");
    kept.close();
    budget.claim(0).growTo(1000);
    assertThatThrownBy(() -> budget.claim(0).growTo(1)).hasMessageContaining("again later");
  }

  @Test
  void claimsNeverExceedItAndAllGetTheirTurn() throws Exception {
    AtomicLong held = new AtomicLong();
    List<Callable<Long>> documents =
        IntStream.range(0, 2000)
            .<Callable<Long>>mapToObj(
                seed ->
                    () -> {
                      int bytes = new Random(seed * 7919L).nextInt(1001);
                      try (Claim claim = budget.claim(TimeUnit.MINUTES.toNanos(2))) {
                        claim.await(bytes, 0);
                        long together = held.addAndGet(bytes);
                        LockSupport.parkNanos(1000);
                        held.addAndGet(-bytes);
                        return together;
                      }
                    })
            .toList();
    ExecutorService parsers = Executors.newFixedThreadPool(4);
    try {
      for (Future<Long> together : parsers.invokeAll(documents)) {
        assertThat(together.get()).isLessThanOrEqualTo(1000);
      }
    } finally {
      parsers.shutdownNow();
    }
  }
}
