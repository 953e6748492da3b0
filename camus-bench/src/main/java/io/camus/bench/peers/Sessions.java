package io.camus.bench.peers;

import org.apache.spark.sql.SparkSession;

/** Spark on two cores, with what it needs not to sort, copy or checksum in vain. */
final class Sessions {
    private Sessions() {}

    static SparkSession start() {
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 8)
                .config("spark.sql.maxConcurrentOutputFileWriters", 16)
                .config("spark.sql.avro.deflate.level", 6)
                .config("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", 2)
                .config("spark.hadoop.fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem")
                .getOrCreate();
        spark.sparkContext().setLogLevel("WARN");
        return spark;
    }
}
