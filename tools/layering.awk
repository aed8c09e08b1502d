# Checks the includes under src/troupe against the table of rooms, and against each room's list of public headers.
# usage: awk -f tools/layering.awk docs/architecture.md FILE...

BEGIN { entt_header = "troupe/world/borrowed_registry.hpp" }

function report(message) {
    printf "%s:%d: error: %s\n", FILENAME, FNR, message
    failed = 1
}

# The room of a path such as troupe/backends/rhai/backend.hpp, or "".
function room_of(path,    room) {
    for (room in row_of)
        if (index(path, "troupe/" room "/") == 1) return room
    return ""
}

# Whether a header of a room is under HEADERS in the room's CMakeLists.txt.
function is_public(path,    room, list, line, text, names, i) {
    room = room_of(path)
    if (!(room in is_read)) {
        is_read[room] = 1
        list = "src/troupe/" room "/CMakeLists.txt"
        while ((getline line <list) > 0) text = text " " line
        close(list)
        if (match(text, /[ (]HEADERS [^)]*/)) split(substr(text, RSTART, RLENGTH), names, " ")
        for (i in names) listed["troupe/" room "/" names[i]] = 1
    }
    return path in listed
}

# A line of the table reads: | 2 | `ron` | its job |
FILENAME == ARGV[1] {
    if ($0 ~ /^\| [0-9]+ \| `[a-z_\/]+` \|/) {
        gsub(/`/, "", $4)
        row_of[$4] = $2 + 0
    }
    next
}

FILENAME !~ /^src\/troupe\// { next }

FNR == 1 {
    own_path = substr(FILENAME, length("src/") + 1)
    own_room = room_of(own_path)
    if (own_room == "") report("this folder is not in the table of rooms in " ARGV[1])
}

own_room != "" && /^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, parts, /["<>]/)
    included = parts[2]

    if (included ~ /(^|\/)\.\.\//) {
        report("name the header from src, as in \"troupe/base/text.hpp\", not through `..`")
    } else if (included ~ /^troupe\//) {
        room = room_of(included)
        if (room == "")
            report(included " is in no room of the table in " ARGV[1])
        else if (room != own_room && row_of[room] >= row_of[own_room])
            report("`" own_room "` (row " row_of[own_room] ") may include only rooms in rows above it, and `" \
                   room "` is in row " row_of[room])
        else if (is_public(own_path) && !is_public(included))
            report("a public header may include only public ones, and " included " is not under HEADERS in its room")
    }

    if (own_path ~ /\.hpp$/ && own_path != entt_header && (included ~ /^entt\// || included == entt_header))
        report("EnTT is slow to compile, so the only header that may bring it in is " entt_header)
}

END { exit failed }
