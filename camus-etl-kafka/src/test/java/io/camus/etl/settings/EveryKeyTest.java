package io.camus.etl.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.settings.Setting;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EveryKeyTest {
    /** The keys of LinkedIn's, Confluent's and Wikimedia's Camus, and those that their sample files carry. */
    private static final List<String> KEYS = List.of("""
            etl.destination.path etl.execution.base.path etl.execution.history.path
            kafka.brokers kafka.host.url kafka.host.port camus.job.name kafka.client.name
            kafka.whitelist.topics kafka.blacklist.topics kafka.move.to.last.offset.list kafka.move.to.earliest.offset
            kafka.max.pull.hrs kafka.max.pull.minutes.per.task kafka.max.historical.days
            kafka.fetch.buffer.size kafka.timeout.value kafka.fetch.request.max.wait kafka.fetch.request.min.bytes
            mapred.map.tasks camus.message.decoder.class camus.message.decoder.class.clicks
            etl.record.writer.provider.class etl.partitioner.class etl.partitioner.class.clicks
            camus.work.allocator.class etl.reporter.class etl.default.timezone etl.output.file.time.partition.mins
            etl.destination.path.topic.sub.dir etl.destination.path.topic.sub.dirformat
            etl.destination.path.topic.sub.dirformat.locale mapred.output.compress
            etl.output.codec etl.deflate.level etl.avro.writer.sync.interval etl.output.record.delimiter
            camus.message.timestamp.field camus.message.timestamp.format
            kafka.message.coder.schema.registry.class etl.schema.registry.url
            get.schema.by.id.max.retries get.schema.by.id.min.interval.seconds etl.ignore.schema.errors
            max.decoder.exceptions.to.print etl.max.errors.to.print.from.file
            etl.max.percent.skipped.schemanotfound etl.max.percent.skipped.other
            etl.fail.on.errors etl.fail.on.offset.outofrange etl.run.move.data
            etl.execution.history.max.of.quota etl.basedir.quota.overide
            etl.run.tracking.post kafka.monitor.time.granularity kafka.monitor.tier monitoring.event.class
            camus.message.encoder.class etl.keep.count.files etl.counts.path etl.counts.class
            etl.audit.ignore.service.topic.list hdfs.default.classpath.dir hadoop.external.jarFiles
            cache.jar.filter.list log4j.configuration alert.on.topic.falling.behind
            alert.email.addresses alert.email.host alert.email.port alert.email.sender alert.email.subject
            schema.registry.url max.schemas.per.subject is.new.producer etl.destination.overwrite
            eventstreamconfig.stream_names post.tracking.counts.to.kafka kafka.client.buffer.size
            kafka.client.so.timeout etl.hourly etl.daily brokers.uri kafka.fetch.request.correlationid
            zookeeper.hosts zookeeper.broker.topics zookeeper.broker.nodes
            zookeeper.session.timeout zookeeper.connection.timeout
            """.strip().split("\\s+"));

    @Test
    void everyKeyOfTheOriginalIsASettingOrIsReportedAsHavingNoEffect() {
        assertThat(KEYS.stream().filter(key -> isSetting(key) == isReported(key)))
                .isEmpty();
    }

    private static boolean isSetting(String key) {
        Stream<Setting<?>> settings = LoadCatalog.CATALOG.groups().stream().flatMap(group -> group.settings().stream());
        return settings.anyMatch(setting ->
                key.equals(setting.key()) || (setting.isPerTopic() && key.equals(setting.key() + ".clicks")));
    }

    private static boolean isReported(String key) {
        return LoadCatalog.CATALOG.warnings(List.of(key)).stream()
                .anyMatch(line -> line.startsWith(key + " has no effect. "));
    }
}
