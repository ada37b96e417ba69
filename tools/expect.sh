# For the checks to source. They set `scratch`, and find the last command's output in $scratch/out.

# usage: expect STATUS TEXT COMMAND...
expect() {
  local status=0
  "${@:3}" >"$scratch/out" 2>&1 || status=$?
  [ $status = "$1" ] && grep -qF -- "$2" "$scratch/out" && return
  cat "$scratch/out"
  echo "$PWD: \`${*:3}\` gave $status; expected $1 and: $2" >&2
  exit 1
}
tickscope() { "$TICKSCOPE" "$@"; }
