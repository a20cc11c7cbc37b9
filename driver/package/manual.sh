#!/usr/bin/env bash
# manual.sh FOLDER NAME...: prints plasma(1), from the `--help` of the programs in FOLDER.
set -euo pipefail
PATH=$1:$PATH

# Turns the help of one command into a subsection.
describe() {
  echo ".SS $*"
  "$@" --help | sed -E '
    s/\\/\\e/g; s/-/\\-/g; s/\x60([^\x60]*)\x60/\\fB\1\\fR/g
    /^(Options:)?$/d
    s/^Usage: (.*)/.PP\n\\fB\1\\fR/
    s/^  (([^ ]+ )*[^ ]+)  +/.TP\n\\fB\1\\fR\n/'
}

cat <<END
.TH PLASMA 1 "" "$(plasma --version)"
.SH NAME
plasma \- compiler and tools for the Plasma language
.SH SYNOPSIS
.B plasma
.I COMMAND
[OPTIONS] [ARGUMENT...]
.SH DESCRIPTION
Plasma is a strict, pure, statically typed language with tracked effects.
.B plasma
checks programs, runs them in its interpreter, and compiles them to portable bytecode or to native
code. The full manual is in share/doc/plasma, under the folder that it was installed in.
.SH COMMANDS
END
for command in $(plasma --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do describe plasma "$command"; done
echo '.SH SEPARATE STEPS'
for name in "${@:2}"; do describe "$name"; done
cat <<'END'
.SH ENVIRONMENT
.TP
.B PLASMA_PATH
Folders, joined by colons, to search for modules after those of \fB\-I\fR.
.TP
.B PLASMA_BACKTRACE
If it is 1, a run-time error gives a trace even when standard error is not a terminal.
.TP
.BR PLASMA_STACK_LIMIT ", " PLASMA_HEAP_LIMIT
The most memory that a running program may use for each.
.TP
.B NO_COLOR
If it is set, messages have no colour.
.SH EXIT STATUS
0 on success, and 1 after any error. \fBplasma run\fR and \fBplzrun\fR pass on the program's own.
END
