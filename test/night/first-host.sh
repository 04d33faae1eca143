#!/bin/sh
# The preferred stand-in. Once half of the tasks have been started, its limit cuts every run short in the middle of its work.
set -- "$NIGHT"/started/*
[ $# -le "$(cat "$NIGHT/half")" ] && exec sh "$NIGHT_SCRIPTS/agent.sh"
echo "cut short" >"work/$T2A_TASK_ID"
echo "You have hit your usage limit." >&2
exit 75
