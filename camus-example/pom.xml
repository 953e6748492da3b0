<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.camus</groupId>
    <artifactId>camus-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>camus-example</artifactId>
  <description>Example plugins, the job jar, the standalone command and the demo.</description>

  <dependencies>
    <dependency>
      <groupId>io.camus</groupId>
      <artifactId>camus-etl-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
