# The end of each launcher on Linux and macOS, which sets $deno and $root.
# A search is over before a first garbage collection, the best compiler or compiling on demand would pay off.
case $1 in query | search) export DENO_V8_FLAGS=--min-semi-space-size=16,--no-opt,--no-lazy ;; esac
# A crash must not leave what was in memory in a core file, outside the data folder.
ulimit -S -c 0
exec "$deno" run -A --quiet --env-file="$root/assets/deno.env" --no-config "$root/dist/app/cli.js" "$@"
