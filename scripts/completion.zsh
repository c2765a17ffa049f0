#compdef dicelab
# zsh runs the bash completion, which is installed beside this folder.
autoload -Uz bashcompinit && bashcompinit
source "${${(%):-%x}:A:h:h:h}/bash-completion/completions/dicelab"
_bash_complete -o default -F _dicelab
