package com.linkedin.camus.etl.kafka.partitioner;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.EtlKey;
import io.camus.core.layout.Layout;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.layout.PartitionKey;
import io.camus.core.layout.PathTemplate;
import io.camus.core.layout.TemplateLayout;
import io.camus.etl.settings.OutputSettings;
import io.camus.formats.edit.RecordFields;
import io.camus.formats.field.FieldPath;
import io.camus.formats.field.FieldValue;
import io.camus.formats.text.HeaderText;
import io.camus.formats.time.TimeBuckets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Puts records into the directories that {@code camus.path.template} describes, under Camus's file names. */
@SuppressWarnings("NullAway.Init") // setConf sets the fields.
public class TemplatePartitioner extends BaseTimeBasedPartitioner {
    private static final long MINUTE = TimeUnit.MINUTES.toMillis(1);

    /** A field's path or, if that is null, a header's name. */
    private record Place(@Nullable FieldPath field, String header) {}

    private PathTemplate template;
    private DateTimeZone zone;
    private TimeBuckets fileTimes;
    private List<Place> places;
    private String topic = "";
    private @Nullable Layout layout;

    @Override
    public void setConf(@Nullable Configuration conf) {
        super.setConf(conf);
        if (conf != null) {
            template = LayoutSettings.template(conf);
            zone = LayoutSettings.TIME_ZONE.from(conf);
            fileTimes = new TimeBuckets(MINUTE * OutputSettings.PARTITION_MINUTES.from(conf), zone);
            places = template.parts().stream()
                    .filter(PathTemplate.Part::takesValue)
                    .map(part -> new Place(
                            part.kind() == PathTemplate.Kind.FIELD ? FieldPath.of(part.text()) : null, part.text()))
                    .toList();
            layout = null;
        }
    }

    /** The start of the file's span of time, a slash, and its directory. */
    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        if (layout == null || !topic.equals(key.getTopic())) {
            topic = key.getTopic();
            layout = new TemplateLayout(template, topic, zone, Locale.US);
        }
        return fileTimes.nameOf(key.getTime()) + "/"
                + layout.path(new PartitionKey(key.getTime() - key.getTime() % MINUTE, valuesOf((EtlKey) key)));
    }

    private List<String> valuesOf(EtlKey key) {
        List<String> values = new ArrayList<>(places.size());
        FieldValue fields = null;
        for (Place place : places) {
            String value;
            if (place.field() == null) {
                value = HeaderText.of(EtlKey.messageOf(key), place.header());
            } else {
                fields = fields == null ? RecordFields.of(EtlKey.recordOf(key)) : fields;
                value = RecordFields.text(fields, place.field());
            }
            values.add(value == null ? "" : value);
        }
        return values;
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String encodedPartition) {
        return encodedPartition.substring(encodedPartition.indexOf('/') + 1);
    }

    @Override
    public String generateFileName(
            JobContext context,
            String topic,
            String brokerId,
            int partitionId,
            int count,
            long offset,
            String encodedPartition) {
        return super.generateFileName(
                context,
                topic,
                brokerId,
                partitionId,
                count,
                offset,
                encodedPartition.substring(0, encodedPartition.indexOf('/')));
    }
}
