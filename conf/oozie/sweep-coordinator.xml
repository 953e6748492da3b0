<?xml version="1.0" encoding="UTF-8"?>
<!-- Sweeps each night at 02:35 UTC. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="camus-sweep" frequency="35 2 * * *"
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
          <value>com.linkedin.camus.sweeper.CamusSweeper</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
