#!/bin/sh
# The stand-in that has no limit.
exec sh "$NIGHT_SCRIPTS/agent.sh"
