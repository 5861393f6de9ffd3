# shellcheck shell=bash
# Where ludolab offers nothing, the shell completes a file's name.
_ludolab() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null)
}
complete -o default -F _ludolab ludolab
