#pragma once

#include "troupe/backends/lua/global_names.hpp"
#include "troupe/backends/lua/outlined_chunk.hpp"
#include "troupe/script/script_check.hpp"

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>

namespace troupe::lua {

/// A term, and the file that it is in.
struct Placed {
    const OutlinedChunk* file = nullptr;
    Term term;

    [[nodiscard]] bool is(Term::Kind kind) const { return term.kind == kind; }
};

/// What is certain of a script and its modules as a whole. It takes no account of order: a variable that is assigned in
/// only one place is taken to hold that value, and nothing is known of any other.
class Survey {
public:
    struct Variable {
        std::size_t stores = 0;
        Placed value;

        void store(const Placed& stored) { value = stores++ == 0 ? stored : Placed{}; }
    };
    using Variables = std::map<std::string_view, Variable>;

    struct Table {
        Variables members;
        /// It may get members that are not listed.
        bool is_open = false;
    };

    Survey(const Runtime& runtime, std::span<const OutlinedChunk> all_files);

    /// Follows variables and `require`. What it gives is a `Global` only if the script never assigns that.
    [[nodiscard]] Placed resolve(Placed value) const;
    /// The same, and through a member whose name or table leaves no doubt.
    [[nodiscard]] Placed resolve_callee(const Placed& callee) const;
    /// Null unless it is a table whose members are all listed.
    [[nodiscard]] const Table* closed_table(const Placed& value) const;
    /// Whether a member of that name is assigned in a table which is not known, and so may be any.
    [[nodiscard]] bool is_loose(std::string_view member) const { return loose_members_.contains(member); }
    /// Empty unless it is a global of the host's.
    [[nodiscard]] std::string_view host_name(const Placed& value) const;
    /// Whether it lies in a function that is given to `pcall`, where a script may be finding out what there is.
    [[nodiscard]] bool is_protected(const OutlinedChunk& file, Span span) const;
    /// As `ScriptCheck::report`, but in a protected place only a likely misspelling counts, as a warning.
    void report(ScriptCheck& check, const OutlinedChunk& file, Span span, Certainty certainty, std::string_view code,
                std::string message, std::string hint = {}) const;

    std::span<const OutlinedChunk> files;
    std::map<std::string_view, HostGlobal> host;
    /// The members of the libraries, and so the methods of strings and vectors; sorted.
    std::vector<std::string_view> library_members;
    /// Those that are assigned, props among them.
    Variables globals;
    /// By name alone, in whatever table.
    Variables members;
    std::set<std::string_view> strings;
    /// Nothing unless `props` is absent, or returns tables that are written out.
    std::optional<ScriptLinks::Names> props;
    bool computes_imports = false;
    /// Whether there may be globals, or functions in tables, whose names are not listed above.
    bool computes_globals = false;
    bool computes_members = false;

private:
    using TableKey = std::pair<const OutlinedChunk*, std::uint32_t>;

    void gather_variables(const OutlinedChunk& file);
    void gather_props();
    void store_member(std::string_view name, const Placed& value);
    void gather_tables(const OutlinedChunk& file);
    void gather_stores(const OutlinedChunk& file);
    void gather_escapes(const OutlinedChunk& file);
    void gather_loaded(const OutlinedChunk& file);
    void gather_protected(const OutlinedChunk& file);
    [[nodiscard]] Table* table_at(const Placed& value);

    bool names_load_ = false;
    std::map<const Chunk*, const OutlinedChunk*> by_chunk_;
    /// One for each of a file's `declarations`.
    std::map<const OutlinedChunk*, std::vector<Variable>> locals_;
    std::map<TableKey, Table> tables_;
    std::set<std::string_view> loose_members_;
    /// From the start of each outermost protected function to its end.
    std::map<const OutlinedChunk*, std::map<std::uint32_t, std::uint32_t>> protected_;
};

} // namespace troupe::lua
