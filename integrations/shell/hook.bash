# Tells daybook of each command, through the pipe that the file $__daybook_channel names while daybook records.
# It needs bash 4.4, for PS0, and sets no DEBUG trap, which prompts and history tools compete for.

__daybook_find_pipe() {
  [[ -f $__daybook_channel ]] && IFS= read -r __daybook_pipe <"$__daybook_channel" &&
    [[ -p $__daybook_pipe && -O $__daybook_pipe ]]
}

# A short message fits into an empty pipe at once. Any other is left to a child, so that the shell never waits, and
# once many in a row have found the pipe unread, no more children are made.
__daybook_send() {
  local now message
  printf -v now '%(%s)T' -1
  message="{\"source\":\"shell\",\"id\":\"$$-$__daybook_count\",\"at\":$now,$1}"
  {
    if ((${#message} < 1000)) && ! read -r -t 0 -u 8; then
      __daybook_unread=0
      printf '\036%s\0' "$message" >&9
    elif ((__daybook_unread++ < 50)); then
      (trap '' HUP; printf '\036%s\0' "$message" >&9 8<&- <&- &) >/dev/null
    fi
  } 8<>"$__daybook_pipe" 9>"$__daybook_pipe"
}

# Sets the variable named $1 to the inside of a JSON string for $2. daybook itself escapes control characters.
__daybook_quote() {
  local escaped=${2:0:16000} backslash='\'
  escaped=${escaped//"$backslash"/"$backslash$backslash"}
  escaped=${escaped//'"'/"$backslash"'"'}
  printf -v "$1" %s "${escaped//$'\036'/}"
}

__daybook_begin() {
  __daybook_find_pipe && __daybook_send '"type":"begin"'
  return 0
} 2>/dev/null

# Reports the command line $1, which began at the microsecond $3 and has just ended with the status $2.
__daybook_report() {
  local ended=${EPOCHREALTIME:-${SECONDS}000000} text cwd repository=$__daybook_cwd place
  __daybook_find_pipe || return 0
  if [[ $1 == [[:space:]]* ]]; then
    # VS Code does not see the space, so its report of this command must be called off.
    __daybook_send '"type":"hidden"'
    return 0
  fi
  __daybook_quote text "$1"
  __daybook_quote cwd "$__daybook_cwd"
  place="\"cwd\":\"$cwd\""
  while [[ $repository == /?* && ! -e $repository/.git ]]; do repository=${repository%/*}; done
  # A repository of dotfiles would take in the whole home folder.
  if [[ $repository == /?* && $repository != "${HOME-}" ]]; then
    __daybook_quote repository "$repository"
    place+=",\"workspace\":\"$repository\""
  fi
  local milliseconds=$(((${ended/[.,]/} - $3) / 1000))
  __daybook_send "\"type\":\"command\",\"exit\":$2,\"durationMs\":$milliseconds,$place,\"text\":\"$text\""
} 2>/dev/null

# ble.sh runs commands and keeps the history list by itself, and tells these two of each command.
__daybook_ble_begin() {
  local now=${EPOCHREALTIME:-${SECONDS}000000}
  __daybook_line=$1 __daybook_since=${now/[.,]/} __daybook_cwd=$PWD __daybook_count=$((__daybook_count + 1))
  __daybook_begin
}

__daybook_ble_end() {
  __daybook_report "$__daybook_line" $? "$__daybook_since"
}

# The command's text comes from the history list, so one that bash keeps out of that is not recorded.
__daybook_end() {
  local status=$? began=$__daybook_began entry number text
  __daybook_began=0
  # Where starship or bash-preexec has put itself first, $? is its own by now.
  [[ ${FUNCNAME[1]-} == starship_precmd ]] && status=${STARSHIP_CMD_STATUS:-$status}
  [[ ${PROMPT_COMMAND-} == __bp_precmd_invoke_cmd* ]] && status=${__bp_last_ret_value:-$status}
  ((began)) || return "$status"
  entry=$(HISTTIMEFORMAT='%s ' builtin history 1)
  text=${entry#*[0-9][ *] * }
  number=${entry#"${entry%%[0-9]*}"}
  number=${number%%[!0-9]*}
  # The last entry is another command's if this one was hidden, or has itself changed the list.
  if [[ $entry == "$__daybook_entry" || $number != "$__daybook_number" ]]; then
    text=' '
  elif [[ $__daybook_ignoredups && ${HISTCONTROL-} != *erasedups* && $text == "${__daybook_entry#*[0-9][ *] * }" ]]; then
    builtin history -d "$number"
  fi
  __daybook_report "$text" "$status" "$began"
  return "$status"
} 2>/dev/null

# Runs last before a prompt, after whatever else changes the history list or PS0.
__daybook_ready() {
  local status=$?
  if [[ ${BLE_VERSION-} ]]; then
    blehook PREEXEC!=__daybook_ble_begin POSTEXEC!=__daybook_ble_end
    return "$status"
  fi
  # With ignoredups, a repeated command would look like one that a space has hidden. It is dropped afterwards instead.
  if [[ ${HISTCONTROL-} == *ignoredups* || ${HISTCONTROL-} == *ignoreboth* ]]; then
    __daybook_ignoredups=1
    HISTCONTROL=${HISTCONTROL//ignoreboth/ignorespace}
    HISTCONTROL=${HISTCONTROL//ignoredups/}
  fi
  __daybook_entry=$(HISTTIMEFORMAT='%s ' builtin history 1)
  __daybook_cwd=$PWD
  __daybook_count=$((__daybook_count + 1))
  if shopt -q promptvars && [[ ${PS0-} != *__daybook_begin* ]]; then PS0=${PS0-}$__daybook_ps0; fi
  return "$status"
} 2>/dev/null

if [[ $- == *i* && -z ${__daybook_ps0-} ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
  __daybook_began=0 __daybook_count=0 __daybook_unread=0 __daybook_ignoredups='' __daybook_none=x
  # Arithmetic in an empty substring is the one way for a prompt string to set a variable and print nothing.
  __daybook_clock='${SECONDS}000000+1'
  [[ ${EPOCHREALTIME-} ]] && __daybook_clock='${EPOCHREALTIME/[.,]/}'
  __daybook_ps0='$(__daybook_begin)${__daybook_none:0:(__daybook_number=${HISTCMD:-1}-1,__daybook_began='$__daybook_clock')*0}'
  PROMPT_COMMAND=__daybook_end$'\n'${PROMPT_COMMAND-}
  # bash-preexec must stay last, and VS Code takes any element of PROMPT_COMMAND but the first for a user's command.
  __daybook_last=__bp_interactive_mode
  [[ ${PROMPT_COMMAND[*]} == *__bp_install* ]] && __daybook_last=${__bp_install_string:-__bp_install}
  if [[ $PROMPT_COMMAND == *"$__daybook_last"* ]]; then
    PROMPT_COMMAND=${PROMPT_COMMAND/"$__daybook_last"/__daybook_ready$'\n'"$__daybook_last"}
  elif [[ ${PROMPT_COMMAND[1]+set} && ${PROMPT_COMMAND[*]} != *"$__daybook_last"* ]]; then
    PROMPT_COMMAND+=(__daybook_ready)
  else
    PROMPT_COMMAND+=$'\n'__daybook_ready
  fi
fi
