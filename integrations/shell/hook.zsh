# Tells daybook of each command, through the pipe that the file $__daybook_channel names while daybook records.

# Fails at once where the pipe is full or has no reader.
__daybook_send() {
  local pipe descriptor
  [[ -f $__daybook_channel ]] && IFS= read -r pipe <$__daybook_channel && [[ -p $pipe && -O $pipe ]] || return
  sysopen -w -o nonblock,cloexec -u descriptor $pipe || return
  trap '' PIPE
  syswrite -o $descriptor $'\036'"{\"source\":\"shell\",\"id\":\"$$-$__daybook_count\",\"at\":$EPOCHSECONDS,$1}"$'\0'
  exec {descriptor}>&-
}

# Sets REPLY to the inside of a JSON string for $1. daybook itself escapes control characters.
__daybook_quote() {
  REPLY=${${1[1,16000]}//[$'\0\036']/}
  REPLY=${REPLY//\\/\\\\}
  REPLY=${REPLY//\"/\\\"}
}

__daybook_begin() {
  emulate -L zsh
  __daybook_text=
  [[ $1 == [[:space:]]* ]] && return 0
  ((++__daybook_count))
  __daybook_send '"type":"begin"' 2>/dev/null || return 0
  __daybook_text=$1
  __daybook_cwd=$PWD
  __daybook_began=$EPOCHREALTIME
}

__daybook_end() {
  local code=$? REPLY fields repository=$__daybook_cwd
  emulate -L zsh
  [[ -n $__daybook_text ]] || return 0
  local -i milliseconds=$(((EPOCHREALTIME - __daybook_began) * 1000))
  __daybook_quote $__daybook_cwd
  fields="\"type\":\"command\",\"exit\":$code,\"durationMs\":$milliseconds,\"cwd\":\"$REPLY\""
  while [[ $repository == /?* && ! -e $repository/.git ]]; do repository=${repository%/*}; done
  # A repository of dotfiles would take in the whole home folder.
  if [[ $repository == /?* && $repository != $HOME ]]; then
    __daybook_quote $repository
    fields+=",\"workspace\":\"$REPLY\""
  fi
  __daybook_quote $__daybook_text
  __daybook_text=
  __daybook_send "$fields,\"text\":\"$REPLY\"" 2>/dev/null
  return 0
}

if [[ -o interactive ]] && zmodload zsh/system zsh/datetime 2>/dev/null; then
  typeset -gi __daybook_count
  typeset -g __daybook_text __daybook_cwd __daybook_began
  autoload -Uz add-zsh-hook
  add-zsh-hook preexec __daybook_begin
  add-zsh-hook precmd __daybook_end
fi
