#!/bin/sh
# A stand-in reviewer. The task's id decides how its first review goes wrong, and every later one approves.
id=$T2A_TASK_ID
log() { echo "$1" >>"$NIGHT/reviewer.log"; }
answer() { "$NIGHT_NODE" "$NIGHT_T2A" task "$1" "$id" --reason "Read it"; }

# This must never land.
echo "reviewer $id" >"notes/reviewer"
[ -e "work/$id" ] || { answer block; exit; }

# The first tasks are left alone, because they must wait together to make up a batch.
if [ "$id" -gt 3 ] && [ ! -e "$NIGHT/started/review-$id" ]; then
  : >"$NIGHT/started/review-$id"
  case $((id % 13)) in
    12) log rejects; answer reject; exit ;;
    0) log crashes; answer approve; kill -9 $$ ;;
    9) log silent; exit 0 ;;
    1) log hangs; answer approve; exec sleep 600 ;;
  esac
fi
answer approve && log "approved $(git rev-parse HEAD)"
