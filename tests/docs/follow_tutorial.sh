#!/usr/bin/env bash
# Does what docs/tutorial.md says, in its order: writes each file that it shows, and runs each command.
#
# usage: follow_tutorial.sh TROUPE [PICTURE.png]
set -euo pipefail

program=$(readlink -f "$1")
picture=${2:+$(readlink -m "$2")}
page=$(dirname "$(readlink -f "$0")")/../../docs/tutorial.md
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export XDG_CONFIG_HOME=$folder/config XDG_STATE_HOME=$folder/state

# A reader closes each window; here they end by themselves. The editor needs OpenGL, which only CI must have.
troupe() {
    echo "troupe $*"
    case $1 in
    run) "$program" "$@" --headless --frames 30 ;;
    edit) "$program" "$@" --play --frames 3 --screenshot "$folder/editor.png" || [[ $? == 2 && ! -v TROUPE_REQUIRE_ALL ]] ;;
    *) "$program" "$@" ;;
    esac
}

awk '/^```$/ { if (kind != "sh") print "END_OF_FILE"; kind = ""; next }
     /^```/ { kind = substr($0, 4); if (kind == "sh") next; getline; print "cat > " $2 " <<\"END_OF_FILE\"" }
     kind != ""' "$page" > steps.sh
# shellcheck source=/dev/null
source steps.sh

echo '{"events": [{"frame": 1, "press": "KeyD"}, {"frame": 70, "release": "KeyD"}, {"frame": 70, "press": "KeyA"}]}' \
    > "$folder/keys.json"
"$folder/gems-linux/game" --headless --frames 130 --input "$folder/keys.json" --report - | grep '"Gems: [1-9]'

if [[ -n $picture ]]; then
    "$program" run . --headless --frames 130 --input "$folder/keys.json" --screenshot "$picture"
fi
