# Tells daybook of each command, through the pipe that the file $__daybook_channel names while daybook records.

# fish can neither write without waiting nor tell the time, so a child of sh does both. The message goes in the
# environment, since other users can see arguments. The child ends when daybook reads the pipe or closes it.
function __daybook_send
    test -f $__daybook_channel; and read -l pipe <$__daybook_channel; and test -p $pipe -a -O $pipe; or return
    set -lx DAYBOOK_MESSAGE "\"source\":\"shell\",\"id\":\"$fish_pid-$__daybook_count\",$argv[1]"
    /bin/sh -c 'trap "" HUP; exec 8<>"$1" >"$1" 8<&-; printf "\036{\"at\":%s,%s}\000" "$(date +%s)" "$DAYBOOK_MESSAGE" &' \
        daybook $pipe </dev/null >/dev/null 2>&1
end

# Prints the inside of a JSON string. daybook itself escapes control characters.
function __daybook_quote
    string sub -l 16000 -- $argv[1] | string replace -a \\ \\\\ | string replace -a '"' '\"' | string replace -a \x1e ''
end

function __daybook_begin --on-event fish_preexec
    set -g __daybook_cwd
    string match -qr '^\s' -- $argv[1]; and return
    test -n "$fish_private_mode"; and return
    set -g __daybook_count (math "0$__daybook_count" + 1)
    __daybook_send '"type":"begin"'; and set -g __daybook_cwd $PWD
end

function __daybook_end --on-event fish_postexec
    set -l code $status
    test -n "$__daybook_cwd"; or return
    set -l cwd (__daybook_quote $__daybook_cwd | string collect)
    set -l place "\"cwd\":\"$cwd\""
    set -l repository $__daybook_cwd
    while string match -q '/*' -- "$repository"; and not test -e "$repository/.git"
        set repository (string split -r -m 1 / -- "$repository")[1]
    end
    # A repository of dotfiles would take in the whole home folder.
    if test -n "$repository" -a "$repository" != "$HOME"
        set repository (__daybook_quote $repository | string collect)
        set place "$place,\"workspace\":\"$repository\""
    end
    set -l text (__daybook_quote $argv[1] | string collect)
    __daybook_send "\"type\":\"command\",\"exit\":$code,\"durationMs\":$CMD_DURATION,$place,\"text\":\"$text\""
end
