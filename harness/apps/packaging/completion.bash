# shellcheck shell=bash
# Bash completion for pegmark. Commands, options and their choices are read from --help.

_pegmark() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 help words
    # Bash cuts --format=json into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=

    if ((COMP_CWORD == 1)); then
        words="$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
            --help --version"
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        if [[ $current == -* ]]; then
            words=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
        elif [[ $previous == --* && $help =~ "  $previous="([a-z|]*) ]]; then
            words=${BASH_REMATCH[1]//|/ }
        elif ((COMP_CWORD == 2)) && [[ $help =~ \]\ ([a-z]+\|[a-z|]+) ]]; then
            words=${BASH_REMATCH[1]//|/ }
        fi
    fi
    # With no words, bash offers file names.
    mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}

complete -o default -F _pegmark pegmark
