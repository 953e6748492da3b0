<?xml version="1.0" encoding="UTF-8"?>
<!--
  Starts your workflow once for each hour of a topic, when Camus has marked the hour complete, and passes the hour's
  directory as "input". Oozie fills in the template in UTC, so the load needs etl.default.timezone=UTC.
-->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="camus-downstream" frequency="${coord:hours(1)}"
                 start="${start}" end="${end}" timezone="UTC">
  <controls>
    <!-- An hour waits for as long as an outage lasts. -->
    <timeout>-1</timeout>
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
  </controls>
  <datasets>
    <dataset name="hours" frequency="${coord:hours(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${dataDir}/${topic}/hourly/${YEAR}/${MONTH}/${DAY}/${HOUR}</uri-template>
      <!-- The value of camus.marker.name. -->
      <done-flag>_SUCCESS</done-flag>
    </dataset>
  </datasets>
  <input-events>
    <data-in name="hour" dataset="hours">
      <instance>${coord:current(0)}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${downstreamApp}</app-path>
      <configuration>
        <property>
          <name>input</name>
          <value>${coord:dataIn('hour')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
