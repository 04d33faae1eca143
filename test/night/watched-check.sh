# The check as t2a is given it. It writes down each commit of the target that it has passed.
. "$NIGHT_SCRIPTS/check.sh"
read -r head <.git/HEAD
case "$head" in *refs/heads/t2a/*) exit 0 ;; esac

# On top of a commit that the user is about to drop, the check lasts until they have dropped it.
if [ -e user/key ]; then
  read -r _ key <user/key
  while [ -e "$NIGHT/doomed/$key" ]; do sleep 0.1; done
fi
git rev-parse HEAD >>"$NIGHT/passed.log"
