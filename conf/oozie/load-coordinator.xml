<?xml version="1.0" encoding="UTF-8"?>
<!-- Loads every ten minutes. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="camus-load" frequency="${coord:minutes(10)}"
                 start="${start}" end="${end}" timezone="UTC">
  <controls>
    <concurrency>1</concurrency>
    <!-- One run does the work of all that were missed. -->
    <execution>LAST_ONLY</execution>
  </controls>
  <action>
    <workflow>
      <app-path>${appDir}/workflow.xml</app-path>
      <configuration>
        <property>
          <name>mainClass</name>
          <value>com.linkedin.camus.etl.kafka.CamusJob</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
