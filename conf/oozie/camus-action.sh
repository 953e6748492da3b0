#!/bin/sh
# Runs a main class of the job jar for workflow.xml. Oozie takes any exit code but 0 for an error, so this script
# exits 0 and reports the code as action data. Standard output is kept for that; Camus's goes to the launcher's log.
hadoop jar camus.jar "$1" -P camus.properties >&2
echo "code=$?"
