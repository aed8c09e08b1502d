# awk -f replace_tables.awk NEW PAGE
# Prints PAGE with each Markdown table replaced by the one of NEW that has the same row of headings.

{ is_row = /^\|/; starts_table = is_row && (FNR == 1 || !was_row); was_row = is_row }

NR == FNR {
    if (starts_table) { headings = $0; tables[headings] = "" }
    if (is_row) tables[headings] = tables[headings] $0 "\n"
    next
}

starts_table {
    is_replaced = $0 in tables
    if (is_replaced) { printf "%s", tables[$0]; delete tables[$0] }
}

!(is_row && is_replaced) { print }

END { for (headings in tables) print "note: the page has no table that starts " headings >"/dev/stderr" }
