# The project's check. Two tasks that each pass it alone fail it together when they have taken the same port.
taken=
for file in ports/*; do
  port=${file%.*}
  case "$taken" in *" $port "*) echo "error: $port is taken twice"; exit 1 ;; esac
  taken="$taken $port "
done
for file in broken/*; do
  if [ -e "$file" ] && [ ! -e "ignored/${file#*/}" ]; then echo "error: $file"; exit 1; fi
done
