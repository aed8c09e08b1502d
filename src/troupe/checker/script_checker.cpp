#include "troupe/checker/script_checker.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/document.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/base/text.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/rhai/syntax/parse.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/test_api/test_functions.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <tuple>

namespace troupe::checker {
namespace {

bool is_of_a_missing_name(const Diagnostic& problem) {
    return problem.code == finding::unknown_function || problem.code == finding::unknown_variable;
}

bool may_depend_on_importers(const Diagnostic& problem) {
    return is_of_a_missing_name(problem) || problem.code == finding::wrong_arguments ||
           problem.code == finding::unused_hook;
}

} // namespace

ScriptChecker::ScriptChecker(App& app, CheckDepth depth, ScriptLinks::Names externs)
    : app_(app), depth_(depth), externs_(std::move(externs)) {
    add_component_check(app, typeid(Script), [this](const WrittenComponent& written, Diagnostics& problems) {
        check_attachment(*static_cast<const Script*>(written.merged), written.value, written.file, problems);
    });
    add_component_check(app, typeid(Scripts), [this](const WrittenComponent& written, Diagnostics& problems) {
        const std::vector<Script>& list = static_cast<const Scripts*>(written.merged)->list;
        for (const auto [script, item] : std::views::zip(list, written.value.items())) {
            check_attachment(script, item, written.file, problems);
        }
    });
}

void ScriptChecker::check(const AssetRef<ScriptAsset>& source) {
    const std::string path = app_.resource<AssetServer>()->load(source).path();
    if (!scripts_.contains(path)) scripts_.emplace(path, read(source));
}

ScriptChecker::Checked ScriptChecker::read(const AssetRef<ScriptAsset>& source) {
    const AssetHandle<ScriptAsset> script = app_.resource<AssetServer>()->load(source);
    if (!script) return {{*script.error()}};
    if (depth_ == CheckDepth::Syntax) return {syntax_errors(source, {script.path(), script->text})};
    offer_test_functions(is_test(script.path()));
    ScriptCheck found{app_, externs_};
    app_.resource<ScriptHost>()->check(source, found);
    return {found.problems(), std::move(found.links)};
}

bool ScriptChecker::is_test(const std::string& path) const {
    if (test_api::is_test_file(path)) return true;
    // With no project above it, a lone file's root is its own folder.
    const AssetDatabase& database = app_.resource<AssetServer>()->database();
    return database.root().filename() == test_api::tests_folder && !has_project_file(database.root());
}

void ScriptChecker::offer_test_functions(bool are_offered) {
    if (std::exchange(has_test_functions_, are_offered) == are_offered) return;
    ScriptExtensions& extensions = *app_.resource<ScriptExtensions>();
    if (are_offered) {
        extensions.add<test_api::TestFunctions>();
    } else {
        extensions.remove(test_api::TestFunctions::extension_name);
    }
}

Diagnostics ScriptChecker::syntax_errors(const AssetRef<ScriptAsset>& source, const SourceFile& file) {
    const std::string language = extension_of(file.name());
    if (language == "lua") {
        const std::optional<Diagnostic> error = find_lua_syntax_error(file);
        return error ? Diagnostics{*error} : Diagnostics{};
    }
    if (language == "graph") return graph::read_graph(file).error_or(Diagnostics{});
    if (language != "wasm") return rhai::parse(file, app_.limits()).error_or(Diagnostics{});
    // Only its backend can decode a module. All that depends on more than its bytes is the names that it calls.
    Diagnostics errors = app_.resource<ScriptHost>()->check(source);
    std::erase_if(errors, [](const Diagnostic& error) { return error.code == "UnknownFunction"; });
    return errors;
}

void ScriptChecker::consult_the_rest() {
    std::set<std::string> languages;
    for (const auto& [path, script] : scripts_) {
        if (std::ranges::any_of(script.problems, may_depend_on_importers)) languages.insert(extension_of(path));
    }
    if (languages.empty()) return;
    for (const AssetRecord& file : app_.resource<AssetServer>()->database().list()) {
        if (!languages.contains(extension_of(file.path)) || scripts_.contains(file.path)) continue;
        scripts_.emplace(file.path, Checked{.links = read(AssetRef<ScriptAsset>{file.path}).links});
    }
}

std::vector<const ScriptChecker::Entry*> ScriptChecker::importers_of(const std::string& path) const {
    const auto own = scripts_.find(path);
    const bool has_hooks = own != scripts_.end() && own->second.links.has_hooks;
    const std::string language = extension_of(path);
    std::vector<const Entry*> importers;
    for (const Entry& script : scripts_) {
        const ScriptLinks& links = script.second.links;
        const bool may_import = links.computes_imports && !has_hooks && extension_of(script.first) == language;
        if (script.first != path && (may_import || links.imports.contains(path))) importers.push_back(&script);
    }
    return importers;
}

Diagnostics ScriptChecker::problems() const {
    std::map<std::string, std::vector<const Entry*>> importers;
    const auto is_accounted_for = [&](const Entry& finder, const Diagnostic& problem) {
        const auto [found, is_new] = importers.try_emplace(problem.file);
        if (is_new) found->second = importers_of(problem.file);
        return std::ranges::any_of(found->second, [&](const Entry* importer) {
            const ScriptLinks& links = importer->second.links;
            if (problem.code == finding::unused_hook) {
                return problem.severity == Severity::Warning || links.imports.contains(problem.file);
            }
            // Whoever defines a function finds the calls that do not suit it.
            const bool is_open_to_it = is_of_a_missing_name(problem) || finder.first == problem.file;
            return is_open_to_it && importer != &finder && links.definitions.contains(name_at_fault(problem));
        });
    };

    // A module's problem is found once for each importer, and each may word it differently.
    Diagnostics all;
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string, std::string>, std::size_t> places;
    for (const Entry& script : scripts_) {
        const std::size_t earlier = all.size();
        for (const Diagnostic& problem : script.second.problems) {
            if (may_depend_on_importers(problem) && is_accounted_for(script, problem)) continue;
            const auto [place, is_new] = places.try_emplace(
                {problem.file, problem.line, problem.column, problem.node, problem.code}, all.size());
            if (is_new || place->second >= earlier) {
                all.push_back(problem);
            } else if (problem.severity > all[place->second].severity) {
                all[place->second] = problem;
            }
        }
    }
    return all;
}

ScriptLinks::Names ScriptChecker::scenes() const {
    ScriptLinks::Names all;
    for (const Checked& script : std::views::values(scripts_)) all.insert_range(script.links.scenes);
    return all;
}

void ScriptChecker::check_attachment(const Script& script, const ron::Value& written, const SourceFile& file,
                                     Diagnostics& problems) const {
    if (script.source.empty()) return;
    const AssetHandle<ScriptAsset> asset = app_.resource<AssetServer>()->load(script.source);
    if (const ron::Value* source = written.find("source");
        source != nullptr && !asset && asset.error()->code == "NoLoader") {
        problems.push_back(placed_at(*asset.error(), file, source->span()));
    }

    const auto checked = scripts_.find(asset.path());
    const ron::Value* overrides = written.find("props");
    if (overrides == nullptr || checked == scripts_.end() || !checked->second.links.props) return;
    const ScriptLinks::Names& props = *checked->second.links.props;
    for (const ron::Entry& entry : without_some(*overrides).entries()) {
        if (props.contains(entry.key.text())) continue;
        const std::string hint =
            did_you_mean(entry.key.text(), std::vector<std::string_view>{props.begin(), props.end()});
        problems.push_back(file.error(entry.key.span(), Phase::Load, "UnknownProp",
                                      std::format("no prop named `{:.200}` in {}", entry.key.text(), asset.path()),
                                      hint));
        // The editor keeps the value of a prop that a script has lost, in case it comes back.
        if (hint.empty()) problems.back().severity = Severity::Warning;
    }
}

} // namespace troupe::checker
