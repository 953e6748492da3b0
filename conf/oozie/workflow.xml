<?xml version="1.0" encoding="UTF-8"?>
<!-- One load or one sweep. Exit 0 and 75 succeed; 3 sends a mail and succeeds; any other sends a mail and fails. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="camus">
  <start to="camus"/>

  <!-- Only a launcher that fails is retried: the script reports Camus's exit code, and itself exits 0. -->
  <action name="camus" retry-max="2" retry-interval="1">
    <shell xmlns="uri:oozie:shell-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <exec>camus-action.sh</exec>
      <argument>${mainClass}</argument>
      <env-var>JAVA_HOME=${javaHome}</env-var>
      <env-var>HADOOP_USER_NAME=${wf:user()}</env-var>
      <file>${appDir}/camus-action.sh#camus-action.sh</file>
      <file>${appDir}/camus.properties#camus.properties</file>
      <file>${appDir}/${jobJar}#camus.jar</file>
      <capture-output/>
    </shell>
    <ok to="outcome"/>
    <error to="mail-failure"/>
  </action>

  <decision name="outcome">
    <switch>
      <case to="end">${wf:actionData('camus')['code'] eq '0'}</case>
      <case to="end">${wf:actionData('camus')['code'] eq '75'}</case>
      <case to="mail-attention">${wf:actionData('camus')['code'] eq '3'}</case>
      <default to="mail-failure"/>
    </switch>
  </decision>

  <action name="mail-attention">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${alertTo}</to>
      <subject>Camus needs a look: ${wf:id()}</subject>
      <body>${mainClass} committed its work and exited 3. Running it again mends nothing.
The standard error of the launcher of ${wf:id()} says what to look at.</body>
    </email>
    <ok to="end"/>
    <error to="unsent"/>
  </action>

  <action name="mail-failure">
    <email xmlns="uri:oozie:email-action:0.2">
      <to>${alertTo}</to>
      <subject>Camus failed: ${wf:id()}</subject>
      <body>${mainClass} failed. Nothing is lost: the next run does its work, once the cause is mended.
The standard error of the launcher of ${wf:id()} names the cause.</body>
    </email>
    <ok to="failed"/>
    <error to="failed"/>
  </action>

  <kill name="unsent">
    <message>Camus committed and exited 3, but the mail could not be sent. See the launcher's standard error.</message>
  </kill>
  <kill name="failed">
    <message>Camus failed. Nothing is lost. See the launcher's standard error.</message>
  </kill>
  <end name="end"/>
</workflow-app>
