# The end of each launcher on Linux and macOS, which sets $deno and $root.
# A crash must not leave what was in memory in a core file, outside the data folder.
ulimit -S -c 0
exec "$deno" run -A --quiet --env-file="$root/assets/deno.env" --no-config "$root/dist/app/cli.js" "$@"
