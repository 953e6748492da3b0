package io.camus.etl;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("camus-testkit"))
            .importPackages("io.camus", "com.linkedin.camus", "io.confluent.camus");

    private static DescribedPredicate<JavaClass> inModule(String module) {
        return DescribedPredicate.describe(
                "in " + module,
                type -> type.getSource()
                        .map(source -> source.getUri().toString().contains("/" + module + "/"))
                        .orElse(false));
    }

    @Test
    void theApiNeedsOnlyTheJdkAndHadoop() {
        classes()
                .that(inModule("camus-api"))
                .should()
                .onlyDependOnClassesThat(inModule("camus-api")
                        .or(JavaClass.Predicates.resideInAnyPackage(
                                "", "java..", "org.apache.hadoop..", "org.jspecify..")))
                .check(OURS);
    }

    @Test
    void theCoreKnowsNothingOfKafkaOrOfTheLoadJob() {
        noClasses()
                .that(inModule("camus-core"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "io.camus.etl..", "com.linkedin..")
                .check(OURS);
    }

    @Test
    void decisionsAreFreeOfHadoopKafkaAndStorage() {
        noClasses()
                .that()
                .resideInAPackage("io.camus.etl.model")
                .or()
                .haveNameMatching(".*\\.(Planner|Sizing|TopicFilter|Harvest)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache..", "io.camus.core.storage", "java.io", "java.nio.file")
                .check(OURS);
    }

    @Test
    void onlyTheKafkaEdgeAndThePullUseKafkasClient() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.camus.etl.kafka", "io.camus.etl.pull")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka.clients..")
                .check(OURS);
    }

    @Test
    void tasksNeitherCommitNorPublish() {
        noClasses()
                .that()
                .resideInAnyPackage("io.camus.etl.pull", "io.camus.etl.load")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.camus.etl.commit", "io.camus.etl.publish", "io.camus.etl.plan")
                .check(OURS);
    }

    @Test
    void theCommitKnowsNothingOfHowFilesWereMade() {
        noClasses()
                .that()
                .resideInAnyPackage("io.camus.etl.commit", "io.camus.etl.publish")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.camus.etl.kafka",
                        "io.camus.etl.plan",
                        "io.camus.etl.pull",
                        "io.camus.etl.load",
                        "org.apache.hadoop.mapreduce..")
                .check(OURS);
    }

    @Test
    void stagesFormNoCycle() {
        slices().matching("io.camus.(*).(*)..").should().beFreeOfCycles().check(OURS);
    }

    @Test
    void noStaticFieldChanges() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(OURS);
    }

    @Test
    void onlyMainExits() {
        List<String> exiting = OURS.stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .filter(call -> call.getTargetOwner().isEquivalentTo(System.class)
                        && call.getName().equals("exit"))
                .map(call -> call.getOrigin().getName())
                .toList();

        assertThat(exiting).allMatch("main"::equals);
    }

    @Test
    void theSharedRulesKnowNothingOfEitherJob() {
        noClasses()
                .that(inModule("camus-formats"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.hadoop..",
                        "org.apache.kafka..",
                        "io.camus.core..",
                        "io.camus.etl..",
                        "com.linkedin..")
                .check(OURS);
    }
}
