# Says which sources clang-tidy must read to see the wanted files, and what the result of each depends on.
# usage: ROOT=FOLDER awk -f tools/tidy_inputs.awk WANTED compile_commands.json MAKE_RULES
# Prints a line for each source, with tabs between: its flags, itself, and each of our headers that it includes.

BEGIN { root = ENVIRON["ROOT"] "/" }

function without_root(text,    at) {
    while ((at = index(text, root)) > 0) text = substr(text, 1, at - 1) substr(text, at + length(root))
    return text
}

FILENAME == ARGV[1] { wanted[$0] }

# CMake writes one field a line, "command" before "file".
FILENAME == ARGV[2] && $1 == "\"command\":" {
    command = without_root($0)
    sub(/ -o .*/, "", command)
}
FILENAME == ARGV[2] && $1 == "\"file\":" {
    split($0, quoted, "\"")
    flags[without_root(quoted[4])] = command
}

# A rule reads `object: source header...`, over many lines, with a backslash before each space in a name.
FILENAME == ARGV[3] {
    gsub(/\\ /, "\001")
    for (field = 1; field <= NF; field++) {
        path = $field
        gsub(/\001/, " ", path)
        if (path ~ /:$/) source = ""
        if (index(path, root) != 1) continue
        path = without_root(path)
        if (source == "") {
            source = path
            inputs[source] = source
            continue
        }
        inputs[source] = inputs[source] "\t" path
        # A header is checked through a source that includes it; one that is wanted anyway costs nothing more.
        if (!(path in includer) || source in wanted || (!(includer[path] in wanted) && source < includer[path]))
            includer[path] = source
    }
}

END {
    for (path in wanted) {
        if (path in inputs) {
            chosen[path]
        } else if (path in includer) {
            chosen[includer[path]]
        } else if (path ~ /\.cpp$/ && !(path in flags)) {
            print path ": error: no CMake target builds this file" >"/dev/stderr"
            failed = 1
        }
    }
    for (source in chosen) print flags[source] "\t" inputs[source]
    exit failed
}
