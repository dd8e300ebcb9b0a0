# The end of each launcher on Linux and macOS, which sets $deno and $root.
# A crash must not leave what was in memory in a core file, outside the data folder.
ulimit -S -c 0
# Without this option Deno reads the code of every command before it runs one. The commands that keep running go
# without it, since an upgrade may replace the files under them.
case $1 in start | mcp) lazy= ;; *) lazy=--unstable-lazy-dynamic-imports ;; esac
exec "$deno" run -A --quiet $lazy --env-file="$root/assets/deno.env" --no-config "$root/dist/app/cli.js" "$@"
