/** A shell script that takes the place of an editor's command, and only keeps the extension and a list beside itself. */
export const STAND_IN_EDITOR = `#!/bin/sh
  case $1 in
    --install-extension) cat "$2" >"$0.vsix" && echo daybook.daybook >"$0.list" ;;
    --uninstall-extension) rm "$0.list" "$0.vsix" ;;
    *) cat "$0.list" 2>/dev/null || true ;;
  esac`;
