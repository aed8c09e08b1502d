#include "troupe/backends/lua/check/survey.hpp"

#include "troupe/backends/lua/extensions.hpp"

#include <algorithm>

namespace troupe::lua {
namespace {

/// Variables may lead to each other in a ring.
constexpr int most_steps = 8;

bool is_global_named(const OutlinedChunk& file, const Term& term, std::string_view name) {
    return term.kind == Term::Kind::Global && file.outline.globals[term.index].name.text == name;
}

} // namespace

Survey::Survey(const Runtime& runtime, std::span<const OutlinedChunk> all_files)
    : files(all_files), host(host_globals(runtime)), library_members(library_member_names(runtime)),
      computes_globals(sets_up_scopes(runtime.bindings())) {
    for (const OutlinedChunk& file : files) gather_variables(file);
    names_load_ = names_load_ && !globals.contains("load");
    computes_imports = computes_imports || names_load_;
    computes_globals = computes_globals || computes_imports;
    computes_members = computes_members || computes_imports;
    gather_props();
    for (const OutlinedChunk& file : files) gather_tables(file);
    for (const OutlinedChunk& file : files) {
        gather_stores(file);
        gather_escapes(file);
    }
    for (const OutlinedChunk& file : files) {
        gather_protected(file);
        if (names_load_) gather_loaded(file);
    }
}

void Survey::gather_variables(const OutlinedChunk& file) {
    const Outline& outline = file.outline;
    by_chunk_.emplace(file.chunk, &file);
    strings.insert_range(outline.strings);

    std::vector<Variable>& locals = locals_[&file];
    for (const Outline::Declaration& declaration : outline.declarations) {
        Variable& variable = locals.emplace_back();
        if (declaration.value) variable.store({&file, *declaration.value});
        computes_globals = computes_globals || declaration.name.text == "_ENV";
    }
    for (const Outline::Mention& local : outline.locals) {
        if (local.is_store()) locals[local.declaration].store({&file, local.value});
    }

    std::size_t requires_named = 0;
    for (const Outline::Mention& global : outline.globals) {
        const std::string_view name = global.name.text;
        if (global.is_store()) globals[name].store({&file, global.value});
        requires_named += name == "require" ? 1 : 0;
        names_load_ = names_load_ || name == "load";
        computes_globals =
            computes_globals || name == "_ENV" || (name == "_G" && global.use != Outline::Mention::Use::Indexed);
    }
    computes_imports = computes_imports || requires_named > outline.required.size();

    for (const Outline::Mention& member : outline.members) {
        if (!member.is_store() || !is_global_named(file, member.owner, "_G")) continue;
        globals[member.name.text].store({&file, member.value});
        computes_globals = computes_globals || member.name.text.empty();
    }
}

void Survey::gather_props() {
    const auto found = globals.find("props");
    if (found == globals.end()) {
        props.emplace();
        return;
    }
    const Placed function = resolve(found->second.value);
    if (!function.is(Term::Kind::Function)) return;
    ScriptLinks::Names names;
    const Outline& outline = function.file->outline;
    for (const Term& result : outline.functions[function.term.index].results) {
        if (result.kind != Term::Kind::Table || outline.tables[result.index].computes_keys) return;
        for (const auto& [name, value] : outline.tables[result.index].fields) {
            names.emplace(name);
            globals[name].store({});
        }
    }
    props = std::move(names);
}

void Survey::store_member(std::string_view name, const Placed& value) {
    members[name].store(value);
    computes_members = computes_members || (name == "__index" && resolve(value).is(Term::Kind::Function));
}

void Survey::gather_tables(const OutlinedChunk& file) {
    for (const Outline::Table& table : file.outline.tables) {
        for (const auto& [name, value] : table.fields) store_member(name, {&file, value});
    }
}

/// Only a table that something leads to is kept.
Survey::Table* Survey::table_at(const Placed& value) {
    const Placed found = resolve(value);
    if (!found.is(Term::Kind::Table)) return nullptr;
    const auto [table, is_new] = tables_.try_emplace({found.file, found.term.index});
    if (is_new) {
        const Outline::Table& written = found.file->outline.tables[found.term.index];
        table->second.is_open = written.computes_keys;
        for (const auto& [name, field] : written.fields) table->second.members[name].store({found.file, field});
    }
    return &table->second;
}

void Survey::gather_stores(const OutlinedChunk& file) {
    for (const Outline::Mention& member : file.outline.members) {
        Table* table = table_at({&file, member.owner});
        if (!member.is_store()) continue;
        const Placed value{&file, member.value};
        if (member.name.text.empty()) {
            if (table != nullptr) table->is_open = true;
            const bool is_data = value.term.kind >= Term::Kind::Nil && value.term.kind <= Term::Kind::Table;
            computes_members = computes_members || (member.key == Term::Kind::Joined && !is_data) ||
                               (value.is(Term::Kind::Function) && member.key != Term::Kind::Number);
            continue;
        }
        store_member(member.name.text, value);
        if (table != nullptr) {
            table->members[member.name.text].store(value);
        } else {
            loose_members_.insert(member.name.text);
        }
    }
}

/// Code that is handed a table may add to it, or give it a metatable. A module's result is followed to its importers.
void Survey::gather_escapes(const OutlinedChunk& file) {
    const std::vector<Term>& results = file.outline.functions.front().results;
    const bool is_followed = &file != files.data() && results.size() == 1;
    const auto gather = [&](Term::Kind kind, const std::vector<Outline::Mention>& mentions) {
        for (std::uint32_t index = 0; index < mentions.size(); ++index) {
            if (mentions[index].use == Outline::Mention::Use::Indexed || mentions[index].is_store()) continue;
            if (is_followed && results.front().kind == kind && results.front().index == index) continue;
            if (Table* table = table_at({&file, {kind, index}})) table->is_open = true;
        }
    };
    gather(Term::Kind::Global, file.outline.globals);
    gather(Term::Kind::Local, file.outline.locals);
}

void Survey::gather_protected(const OutlinedChunk& file) {
    for (const Outline::Call& call : file.outline.calls) {
        const std::string_view name = host_name({&file, call.callee});
        if ((name != "pcall" && name != "xpcall") || call.arguments.empty()) continue;
        const Placed function = resolve_callee({&file, call.arguments.front()});
        if (!function.is(Term::Kind::Function) || is_protected(*function.file, function.term.span)) continue;
        auto& spans = protected_[function.file];
        const auto [start, length] = function.term.span;
        spans.erase(spans.lower_bound(start), spans.lower_bound(start + length));
        spans.emplace(start, start + length);
    }
}

/// Any string may be code for `load`, and define the names in it.
void Survey::gather_loaded(const OutlinedChunk& file) {
    for (Lexer lexer{*file.text}; lexer.peek().kind != Token::Kind::End;) {
        const Token token = lexer.next();
        if (token.kind != Token::Kind::String) continue;
        for (Lexer code{token.text.substr(token.text.find_first_not_of("[=", 1))};
             code.peek().kind != Token::Kind::End;) {
            strings.insert(code.next().text);
        }
    }
}

Placed Survey::resolve(Placed value) const {
    for (int step = 0; step < most_steps; ++step) {
        if (value.is(Term::Kind::Local)) {
            value = locals_.at(value.file)[value.file->outline.locals[value.term.index].declaration].value;
        } else if (value.is(Term::Kind::Global)) {
            const std::string_view name = value.file->outline.globals[value.term.index].name.text;
            const auto found = globals.find(name);
            if (found == globals.end()) return value;
            // The host's serves until the script's is assigned.
            if (computes_globals || host.contains(name)) return {};
            value = found->second.value;
        } else if (value.is(Term::Kind::Call) && value.file->modules.contains(value.term.index)) {
            const OutlinedChunk* module = by_chunk_.at(value.file->modules.at(value.term.index));
            const std::vector<Term>& results = module->outline.functions.front().results;
            value = results.size() == 1 ? Placed{module, results.front()} : Placed{};
        } else {
            return value;
        }
    }
    return {};
}

Placed Survey::resolve_callee(const Placed& callee) const {
    const Placed found = resolve(callee);
    if (!found.is(Term::Kind::Member)) return found;
    const Outline::Mention& member = found.file->outline.members[found.term.index];
    const std::string_view name = member.name.text;
    if (name.empty() || resolve({found.file, member.owner}).is(Term::Kind::Global)) return found;

    const Table* table = closed_table({found.file, member.owner});
    const bool is_of_table = table != nullptr && !is_loose(name);
    const bool may_be_any =
        computes_members || strings.contains(name) || std::ranges::binary_search(library_members, name);
    if (!is_of_table && may_be_any) return {};
    const Variables& candidates = is_of_table ? table->members : members;
    const auto stored = candidates.find(name);
    return stored != candidates.end() ? resolve(stored->second.value) : Placed{};
}

const Survey::Table* Survey::closed_table(const Placed& value) const {
    const Placed found = resolve(value);
    if (!found.is(Term::Kind::Table) || computes_imports) return nullptr;
    const auto table = tables_.find({found.file, found.term.index});
    return table != tables_.end() && !table->second.is_open ? &table->second : nullptr;
}

std::string_view Survey::host_name(const Placed& value) const {
    const Placed found = resolve(value);
    if (!found.is(Term::Kind::Global)) return {};
    const std::string_view name = found.file->outline.globals[found.term.index].name.text;
    const bool may_be_hidden = (computes_globals || !props) && (strings.contains(name) || members.contains(name));
    return host.contains(name) && !may_be_hidden ? name : std::string_view{};
}

bool Survey::is_protected(const OutlinedChunk& file, Span span) const {
    const auto spans = protected_.find(&file);
    if (spans == protected_.end()) return false;
    const auto after = spans->second.upper_bound(span.offset);
    return after != spans->second.begin() && span.offset < std::prev(after)->second;
}

void Survey::report(ScriptCheck& check, const OutlinedChunk& file, Span span, Certainty certainty,
                    std::string_view code, std::string message, std::string hint) const {
    if (is_protected(file, span)) {
        if (!hint.starts_with("did you mean")) return;
        certainty = Certainty::Suspect;
    }
    check.report(*file.chunk->file, span, certainty, code, std::move(message), std::move(hint));
}

} // namespace troupe::lua
