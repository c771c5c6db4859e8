package io.fauxbric.testkit.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;

class HintsTest {
    private static final Model OLD = GniModels.release120();

    @Property(seed = "1")
    void hintsAreLegalInTheirVersion(@ForAll("before15") Info hints) {
        assertThat(Legal.is(Query.of(Fi.version(1, 4), hints))).isTrue();
    }

    @Property(seed = "1")
    @PerProperty(ShrinksToOneField.class)
    void aFailureShrinksToOneField(@ForAll("nearOld") Info hints) {
        assertThat(OLD.call(Query.of(OLD.version(), hints)).entries())
                .noneMatch(entry -> entry.get(Field.DATA_PROGRESS) == 0);
    }

    @Provide
    Arbitrary<Info> before15() {
        return Hints.forVersion(Fi.version(1, 4));
    }

    @Provide
    Arbitrary<Info> nearOld() {
        return Hints.near(OLD);
    }

    static final class ShrinksToOneField implements PerProperty.Lifecycle {
        @Override
        public void onSuccess() {
            throw new AssertionError("the model's progress fault was not found");
        }

        @Override
        public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
            Info shrunk = (Info) result.falsifiedParameters().orElseThrow().getFirst();
            assertThat(shrunk.fields()).containsExactly(Field.DATA_PROGRESS);
            return result.mapToSuccessful();
        }
    }
}
