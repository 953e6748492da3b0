package io.camus.etl.task.write;

import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.etl.Partitioner;
import com.linkedin.camus.etl.RecordWriterProvider;
import io.camus.core.CamusException;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.layout.PathTemplate;
import io.camus.core.mapreduce.Plugins;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingProblems;
import io.camus.etl.registry.SchemaFile;
import io.camus.etl.registry.SchemaRegistries;
import io.camus.etl.settings.BuiltInPlugins;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.OutputSettings;
import io.camus.etl.settings.PipelineSettings;
import io.camus.etl.task.transform.ConfiguredSteps;
import io.camus.etl.task.transform.DecoderInvoker;
import io.camus.formats.file.FileFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hadoop.conf.Configuration;

/** The classes that load one topic. */
public record PluginClasses(
        Class<?> decoder,
        Class<? extends Partitioner> partitioner,
        Class<? extends RecordWriterProvider> writer,
        Optional<ConfiguredSteps> steps) {

    /**
     * Finds the classes, and checks that they can work together. None of their code runs.
     *
     * @param conf the configuration as the topic sees it
     */
    public static Optional<PluginClasses> find(Configuration conf, SettingProblems problems) {
        var decoder = problems.check(
                () -> Plugins.load(JobSettings.DECODER.key(), JobSettings.decoder(conf), MessageDecoder.class, conf));
        var partitioner = problems.check(() -> findPartitioner(conf));
        Optional<ConfiguredSteps> steps =
                problems.check(() -> PipelineSettings.hasSteps(conf)).orElse(false)
                        ? problems.check(() -> ConfiguredSteps.of(conf))
                        : Optional.empty();
        var writer = problems.check(() -> load(JobSettings.WRITER, RecordWriterProvider.class, conf));
        decoder.ifPresent(type -> checkSchemaSource(type.getName(), conf, problems));
        if (decoder.isEmpty() || partitioner.isEmpty() || writer.isEmpty()) {
            return Optional.empty();
        }
        Class<?> decoded = DecoderInvoker.typeArgument(decoder.get(), 1);
        Class<?> gives = steps.isEmpty()
                ? decoded
                : problems.<Class<?>>check(() -> steps.get().give(decoded)).orElse(Object.class);
        BuiltInPlugins.formatOf(writer.get().getName())
                .flatMap(format -> problems.check(
                        () -> OutputSettings.formats(conf).named(format).content()))
                .ifPresent(content -> {
                    boolean takesAvro = content == FileFormat.Content.AVRO_DATUMS;
                    if (takesAvro && CharSequence.class.isAssignableFrom(gives)) {
                        problems.add(mismatch(decoder.get(), "text", BuiltInPlugins.TEXT_WRITER));
                    } else if (!takesAvro && IndexedRecord.class.isAssignableFrom(gives)) {
                        problems.add(mismatch(decoder.get(), "Avro records", BuiltInPlugins.AVRO_WRITER));
                    }
                });
        return Optional.of(new PluginClasses(decoder.get(), partitioner.get(), writer.get(), steps));
    }

    /** Only for the built-in decoders themselves: a subclass may bring its own schemas. */
    private static void checkSchemaSource(String decoder, Configuration conf, SettingProblems problems) {
        if (decoder.equals(BuiltInPlugins.REGISTRY_DECODER)
                && problems.check(() -> DecodeSettings.REGISTRY_URL.from(conf).isEmpty())
                        .orElse(false)) {
            problems.add("%s is not set, and the Avro decoder needs it. Set it or, for JSON, set %s=%s and %s=%s"
                    .formatted(
                            DecodeSettings.REGISTRY_URL.key(),
                            JobSettings.DECODER.key(),
                            BuiltInPlugins.JSON_TEXT_DECODER,
                            JobSettings.WRITER.key(),
                            BuiltInPlugins.TEXT_WRITER));
        } else if (decoder.equals(BuiltInPlugins.PLAIN_JSON_DECODER)) {
            problems.check(() -> SchemaFile.read(conf));
        } else if (BuiltInPlugins.REGISTRY_CLASS_DECODERS.contains(decoder)) {
            problems.check(() -> SchemaRegistries.find(conf));
        }
    }

    private static Class<? extends Partitioner> findPartitioner(Configuration conf) {
        Class<? extends Partitioner> type = Plugins.load(
                LayoutSettings.PARTITIONER.key(), LayoutSettings.partitioner(conf), Partitioner.class, conf);
        if (Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .anyMatch(inherited -> inherited.getName().equals(BuiltInPlugins.TEMPLATE_PARTITIONER))) {
            PathTemplate unused = LayoutSettings.template(conf);
        } else if (LayoutSettings.TEMPLATE.from(conf).isPresent()) {
            throw CamusException.usage("%s is set, but %s=%s would not follow it. Remove one, or set that key to %s."
                    .formatted(
                            LayoutSettings.TEMPLATE.key(),
                            LayoutSettings.PARTITIONER.key(),
                            type.getName(),
                            BuiltInPlugins.TEMPLATE_PARTITIONER));
        }
        return type;
    }

    private static String mismatch(Class<?> decoder, String gives, String fitting) {
        return "%s gives %s, which the configured writer can't write. Set %s=%s, or that key with .<topic> for one topic."
                .formatted(decoder.getSimpleName(), gives, JobSettings.WRITER.key(), fitting);
    }

    private static <T> Class<? extends T> load(Setting<String> setting, Class<T> kind, Configuration conf) {
        return Plugins.load(setting.key(), setting.from(conf), kind, conf);
    }
}
