package io.camus.bench.peers;

import org.apache.spark.sql.SparkSession;

/** Merges a directory of Avro files, keeping one record for each id. */
public final class SparkDedup {
    private SparkDedup() {}

    /** Takes the directory. */
    public static void main(String[] args) {
        SparkSession spark = Sessions.start();
        spark.read()
                .format("avro")
                .option("recursiveFileLookup", true)
                .load(args[0])
                .dropDuplicates("id")
                .write()
                .format("avro")
                .option("compression", "snappy")
                .save("data");
        spark.stop();
    }
}
