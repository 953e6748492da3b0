package io.camus.bench.peers;

import static org.apache.spark.sql.avro.functions.from_avro;
import static org.apache.spark.sql.functions.expr;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A batch job that reads a whole topic into hourly directories. It is given the schema, and asks no registry. */
public final class SparkLoad {
    private SparkLoad() {}

    /** Takes the brokers, the topic, the schema, the output's format and its codec. */
    public static void main(String[] args) {
        SparkSession spark = Sessions.start();
        Dataset<Row> kafka = spark.read()
                .format("kafka")
                .option("kafka.bootstrap.servers", args[0])
                .option("subscribe", args[1])
                .option("kafka.max.poll.records", 2000)
                .option("kafka.receive.buffer.bytes", -1)
                .load();
        Dataset<Row> events = args[3].equals("text")
                ? kafka.selectExpr("cast(value as string) value")
                        .withColumn("hour", expr("cast(get_json_object(value, '$.timestamp') as long) div 3600000"))
                : kafka.select(from_avro(expr("substring(value, 6)"), args[2]).as("event"))
                        .select("event.*")
                        .withColumn("hour", expr("timestamp div 3600000"));
        events.write()
                .format(args[3])
                .option("compression", args[4])
                .partitionBy("hour")
                .save("data");
        spark.stop();
    }
}
