/**
 * Each script only passes on the words typed so far, and gets back lines of `value<Tab>description`. So it never goes
 * stale, and the shell never evaluates a title or a project's name.
 */

/** t2a prints this alone to tell the shell to complete a path by itself. */
export const FILES = ':files';

/** Avoids `mapfile`, which the bash 3.2 of macOS lacks. Bash makes a word of the `=` in `--flag=value`. */
const bash = `_t2a() {
  local word value about words=() i
  for ((i = 1; i <= COMP_CWORD; i++)); do
    word=\${COMP_WORDS[i]}
    if [ "$word" != = ]; then words+=("\${word//[\\\\\\"\\']/}"); elif ((i == COMP_CWORD)); then words+=(''); fi
  done
  COMPREPLY=()
  while IFS=$'\\t' read -r value about; do
    if [ "$value" = ${FILES} ]; then
      compopt -o default 2>/dev/null
    elif [ -n "$value" ]; then
      case \${COMP_WORDS[COMP_CWORD]} in
        [\\"\\']*) [[ $value == *[\\"\\'\\$\\\`\\\\!]* ]] && continue ;;
        *) printf -v value %q "$value"; value=\${value//\\\\,/,} ;;
      esac
      COMPREPLY+=("$value")
    fi
  done < <(command t2a completion bash -- "\${words[@]}" 2>/dev/null)
}
complete -F _t2a t2a taskcli`;

/** Works when evaluated, and as a file called _t2a in $fpath. */
const zsh = `#compdef t2a taskcli
_t2a() {
  local value about
  local -a found
  while IFS=$'\\t' read -r value about; do
    [[ $value == ${FILES} ]] && { compset -P '--[^=]#='; _files; return }
    [[ -n $value ]] && found+=("\${\${value//\\\\/\\\\\\\\}//:/\\\\:}\${about:+:$about}")
  done < <(command t2a completion zsh -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)
  _describe -V t2a found
}
if [[ $funcstack[1] == _t2a ]]; then _t2a "$@"; else compdef _t2a t2a taskcli; fi`;

const fish = `function __t2a_ask
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l current (string unescape -- (commandline --cut-at-cursor --current-token))
    command t2a completion fish -- $words[2..] "$current" 2>/dev/null
end
for name in t2a taskcli
    complete --command $name --no-files --keep-order --arguments '(__t2a_ask | string match --invert --regex "^(${FILES})?\\$")'
    complete --command $name --force-files --condition '__t2a_ask | string match --quiet ${FILES}'
end`;

export const SCRIPTS = { bash, zsh, fish };
export const SHELLS = Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[];
