# A stand-in agent. It acts out its task's script, one act for each attempt, and uses the shell's builtins where it can.
id=$T2A_TASK_ID
mark=$id.$T2A_CLAIM
read -r shared port partner acts <"$NIGHT/scripts/$id"
act=${acts%% *}
echo "$shared $port $partner ${acts#* }" >"$NIGHT/scripts/$mark"
mv "$NIGHT/scripts/$mark" "$NIGHT/scripts/$id"
echo "$act $mark" >>"$NIGHT/agents.log"

# Partners wait for each other, so that neither has seen the other's work.
: >"$NIGHT/started/$id"
until [ "$partner" = - ] || [ -e "$NIGHT/started/$partner" ]; do sleep 0.1; done

[ "$act" = idle ] && exit 0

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

[ -e "broken/$id" ] && rm "broken/$id"
echo "$mark" >"work/$id"

case "$act" in commit | crash)
  echo "$mark" >"notes/$mark"
  git add --all && git commit --quiet --message "Note $mark" && echo "committed $mark" >>"$NIGHT/agents.log"
esac

case "$act" in
  crash) echo "$mark halfway" >"work/$id"; kill -9 $$ ;;
  hang) exec sleep 600 ;;
  break) mkdir -p broken; echo "$mark" >"broken/$id" ;;
  markers) printf '<<<<<<< ours\n%s\n=======\n>>>>>>> theirs\n' "$mark" >"work/$id" ;;
  submit) exec "$NIGHT_NODE" "$NIGHT_T2A" task submit "$id" --result "$mark" ;;
esac
exit 0
