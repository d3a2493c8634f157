#!/bin/bash
# Completion of the holm-* commands for bash.
#
# It reads the tool's --help, so it knows whatever plugins are installed, and
# those that the line so far names.

# Prints the help of the command whose words are the arguments.
_holm_help() {
  local program=$1 word previous='' flags=()
  shift
  for word; do
    case $previous in --plugin-dir | --load-pass) word=$previous=$word ;; esac
    case $word in
      --plugin-dir=?* | --load-pass=?* | --no-default-plugins) flags+=("${word/=\~\//=${HOME-}/}") ;;
    esac
    previous=$word
  done
  "${program/#\~\//${HOME-}/}" "${flags[@]}" --help 2>/dev/null
}

# Prints what may follow a flag: words, or a placeholder such as FILE.
_holm_values() {
  local help=$1 flag=$2 placeholder
  placeholder=$(sed -nE "s/^ +-?-${flag}[= ]([^ ]+).*/\1/p" <<<"$help")
  case $placeholder in
    PASS,...) sed -nE '/^Passes:/,$s/^  --([^ ]+).*/\1/p' <<<"$help" ;;
    '') sed -nE "/^  --$flag( |\$)/,/^  --/s/^      ([^ =-][^ =]*=).*/\1/p" <<<"$help" ;;
    *) echo "${placeholder//|/ }" ;;
  esac
}

_holm_offer() {
  mapfile -t COMPREPLY < <(compgen "$@")
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
}

_holm() {
  # COMP_WORDS is also split at each `=`.
  local line=${COMP_LINE:0:COMP_POINT} words help
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local word=${words[-1]} previous=${words[-2]-}
  help=$(_holm_help "${words[@]:0:${#words[@]}-1}")

  COMPREPLY=()
  if [[ $word =~ ^--?([[:alnum:]_-]+)=[\'\"]?(.*) ]]; then
    local value=${BASH_REMATCH[2]} values
    values=$(_holm_values "$help" "${BASH_REMATCH[1]}")
    local head=${value%"${value##*,}"}
    # With no offer, bash completes the name of a file.
    [[ $values =~ ^[A-Z,.]*$ ]] || _holm_offer -P "$head" -W "$values" -- "${value##*,}"
  elif [[ $word == -* ]]; then
    _holm_offer -W "$(sed -nE 's/^(  |      )(-[^ =]+=?).*/\2/p' <<<"$help")" -- "$word"
  elif [[ ${#words[@]} == 2 && $previous == *holm-plugin ]]; then
    _holm_offer -W "$(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+).*/\1/p' <<<"$help")" -- "$word"
  fi
  return 0
}

complete -o default -F _holm holm-diff holm-opt holm-plugin holm-reduce holm-run holm-translate
