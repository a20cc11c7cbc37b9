#compdef plasma
# Completes `plasma` from what its `--help` says.
local -a choices
local rows='s/^  ([a-z]+) +/\1:/p'
if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
  choices=(${(f)"$($words[1] --help | sed -nE $rows)"})
elif [[ $PREFIX == -* ]]; then
  rows='s/^  (-., )?(-[-a-zA-Z]+)( [^ ]+)?  +/\2:/p'
  choices=(${(f)"$($words[1] $words[2] --help 2>/dev/null | sed -nE $rows)"})
elif [[ $words[CURRENT-1] == dump ]]; then
  choices=(${(f)"$($words[1] dump --list | sed -nE $rows)"})
fi
_describe plasma choices || _files
