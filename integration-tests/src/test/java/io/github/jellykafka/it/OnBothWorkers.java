package io.github.jellykafka.it;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks tests that the build runs twice: with all the others on exactly-once workers, and then
 * again on stock ones. {@link WorkerKind#current} says which run this is.
 */
@Tag("both-workers")
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface OnBothWorkers {}
