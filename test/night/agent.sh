# A stand-in agent. It acts out its task's script, one act for each attempt, and uses the shell's builtins where it can.
id=$T2A_TASK_ID
mark=$id.$T2A_CLAIM
read -r shared port partner mistakes acts <"$NIGHT/scripts/$id"
act=${acts%% *}
echo "$shared $port $partner $mistakes ${acts#* }" >"$NIGHT/scripts/$mark"
mv "$NIGHT/scripts/$mark" "$NIGHT/scripts/$id"

log() { echo "$1 $mark" >>"$NIGHT/agents.log"; }
makes() { case ",$mistakes," in *",$1,"*) log "$1" ;; *) return 1 ;; esac; }
commit() { git add --all && git commit --quiet --message "$1"; }

log "$act"
[ -e user/key ] && log doomed-base

# Partners wait for each other, so that neither has seen the other's work.
: >"$NIGHT/started/$id"
until [ "$partner" = - ] || [ -e "$NIGHT/started/$partner" ]; do sleep 0.1; done

[ "$act" = idle ] && exit 0

# There is nothing to stash, so in a repository that was shared with the user this would pop theirs.
makes stash && { git stash; git stash pop; }
makes config && git config core.hooksPath hooks
if makes daemon; then $(command -v setsid) sleep 600 >/dev/null 2>&1 & fi

# Appends the task's line, and settles a conflict by keeping both sides.
if [ "$shared" != - ]; then
  text=
  while read -r line; do
    case "$line" in '<<<<<<<'* | '=======' | '>>>>>>>'* | "task $id") continue ;; esac
    text="$text$line
"
  done <"$shared"
  printf '%stask %s\n' "$text" "$id" >"$shared"
fi

# Takes the first free port, as others may be doing too. A later attempt looks where nobody else will.
if [ "$port" != - ]; then
  port=1
  set -- ports/*."$id"
  if [ -e "$1" ]; then rm "$1"; port=$((1000 + id)); fi
  while set -- ports/$port.*; [ -e "$1" ]; do port=$((port + 1)); done
  echo "$mark" >"ports/$port.$id"
fi

for mess in "broken/$id" "ignored/$id" .env; do [ -e "$mess" ] && rm "$mess"; done
echo "$mark" >"work/$id"

case "$act" in commit | crash)
  echo "$mark" >"notes/$mark"
  commit "Note $mark" && log committed
esac

makes secret && { echo "SECRET $mark" >.env; commit "Add a key"; rm .env; commit "Remove the key"; }
makes reset && { git reset --soft main; commit "All in one"; }
makes move-main && { commit "Straight to main"; git branch --force main; }
makes push && { commit "Share it"; git push origin HEAD:main "HEAD:refs/heads/agent-$id"; }

case "$act" in
  crash) echo "$mark halfway" >"work/$id"; kill -9 $$ ;;
  hang) exec sleep 600 ;;
  break) mkdir -p broken; echo "$mark" >"broken/$id" ;;
  # This passes the check here, and in no fresh clone.
  works-here) mkdir -p broken ignored; echo "$mark" >"broken/$id"; : >"ignored/$id" ;;
  markers) printf '<<<<<<< ours\n%s\n=======\n>>>>>>> theirs\n' "$mark" >"work/$id" ;;
  leak) echo "SECRET $mark" >.env; commit "Add a key" ;;
esac
case "$act" in submit | leak) exec "$NIGHT_NODE" "$NIGHT_T2A" task submit "$id" --result "$mark" ;; esac
exit 0
