# shellcheck shell=bash
# Completion for dicelab. The words come from the program's own help and list, so they cannot go out of date.

# The first word of each line under a heading. A kind of strategy is cut after its colon.
_dicelab_section() {
    sed -n "/^$1/,/^[^ ]/s/^  \([a-z][a-z0-9-]*[:=]\{0,1\}\).*/\1/p"
}

_dicelab() {
    local program=$1 current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} game=${COMP_WORDS[2]-} games words=""
    games=$("$program" --help | sed -n 's/^Games: //p' | tr -d ,)
    if [[ " $games " == *" $command "* || $command == *.lua ]]; then
        game=$command
        command=run
    fi
    if ((COMP_CWORD == 1)); then
        words="$("$program" --help | _dicelab_section Commands) $games --help --version"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-.,\)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $previous == --rule ]]; then
        words=$("$program" list "$game" 2>/dev/null | _dicelab_section Rules)
    elif [[ $previous == --first ]]; then
        words="rotate listed rolled"
    elif [[ $previous == --isa ]]; then
        words="auto $("$program" list | sed -n '$s/.*: //p' | tr -d ,)"
    elif [[ $previous == [-:=]* || $current == : || $command == experiment || $command == merge ]]; then
        return
    elif ((COMP_CWORD == 2)) && [[ $game == "$current" ]]; then
        words=$games
    else
        words=$("$program" list "$game" 2>/dev/null | _dicelab_section Strategies)
    fi
    # shellcheck disable=SC2207  # no word holds a space, and zsh has no mapfile
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    if [[ ${COMPREPLY[0]-} == *[:=] ]]; then compopt -o nospace 2>/dev/null || true; fi
}

complete -o default -F _dicelab dicelab
