# awk -f replace_tables.awk NEW PAGE
# Prints PAGE with each Markdown table replaced by the next one of NEW that has the same row of headings.

{ is_row = /^\|/; starts_table = is_row && (FNR == 1 || !was_row); was_row = is_row }

NR == FNR {
    if (starts_table) key = $0 " " (++in_new[$0])
    if (is_row) tables[key] = tables[key] $0 "\n"
    next
}

starts_table {
    key = $0 " " (++in_page[$0])
    is_replaced = key in tables
    if (is_replaced) { printf "%s", tables[key]; delete tables[key] }
}

!(is_row && is_replaced) { print }

END { for (key in tables) print "note: the page has no place for the table " key >"/dev/stderr" }
