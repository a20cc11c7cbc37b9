# shellcheck shell=bash
# Completes `plasma` from what its `--help` says. Where this offers nothing, bash offers files.
_plasma() {
  local plasma=$1 word=$2 before=$3 command=${COMP_WORDS[1]} choices
  local first_words='s/^  ([a-z]+) .*/\1/p'
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    choices=$("$plasma" --help | sed -nE "$first_words")
  elif [[ $word == -* ]]; then
    choices=$("$plasma" "$command" --help 2>/dev/null | grep -oP '(^  |, )\K-[-\w]+')
  elif [[ $before =~ ^-[-a-zA-Z]+$ ]]; then
    choices=$("$plasma" "$command" --help 2>/dev/null | grep -oP " $before \K\S+\|\S+" | tr '|' ' ')
  elif [[ $before == dump ]]; then
    choices=$("$plasma" dump --list | sed -nE "$first_words")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _plasma plasma
