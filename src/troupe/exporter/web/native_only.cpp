#include "troupe/exporter/web/native_only.hpp"

#include "troupe/api/absent_modules.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/checker/project_checker.hpp"
#include "troupe/script/check/strictness.hpp"
#include "troupe/script/script_check.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace troupe::exporter {
namespace {

struct NativeLanguage {
    std::string_view need;
    std::string_view hint;
};

/// As `App` knows them, each before those that it builds on; and as `optional_modules` does.
constexpr std::array native_modules{"objects", "navigation", "physics", "colliders", "wasm", "lua"};
constexpr std::array<std::string_view, 3> native_features{"physics", "navigation", "script objects"};

std::optional<NativeLanguage> native_language_of(std::string_view path) {
    if (is_script_object_file(path)) {
        return NativeLanguage{"script objects", "use a model in its place, or take it out of the project"};
    }
    const std::string extension = extension_of(path);
    if (extension == "lua") return NativeLanguage{"Lua", "write it in Rhai, or take it out of the project"};
    if (extension == "wasm") {
        return NativeLanguage{"compiled graphs", "use the `.graph` that it was compiled from, and take this one out"};
    }
    return std::nullopt;
}

/// What a function or a component needs, or nothing if the web player has it.
std::string_view native_need_of(std::string_view name) {
    for (const api::OptionalModule& module : api::optional_modules()) {
        const bool has_it =
            std::ranges::contains(module.functions, name) || std::ranges::contains(module.components, name);
        if (has_it && std::ranges::contains(native_features, module.name)) return module.name;
    }
    return {};
}

Diagnostic as_native_only(Diagnostic place, std::string_view subject, std::string_view need, std::string_view hint) {
    place.severity = Severity::Error;
    place.code = "NativeOnly";
    place.message = std::format("{} needs {}, which the web player does not have", subject, need);
    place.hint = hint;
    place.notes.clear();
    return place;
}

} // namespace

Diagnostics find_native_only(const Job& job) {
    Diagnostics found;
    // Used or not, since a script can put a path together as it runs.
    for (const std::string& file : job.files) {
        if (const std::optional<NativeLanguage> language = native_language_of(file)) {
            found.push_back(as_native_only({.file = file}, "this file", language->need, language->hint));
        }
    }

    // A check of a game that lacks those modules stumbles at each use of one, even where the script expects to.
    const Setup as_on_the_web = [&](App& app) {
        if (job.setup) job.setup(app);
        for (const char* name : native_modules) app.remove_module(name);
        app.insert_resource<script::KeepDoubts>();
    };
    for (const Diagnostic& problem :
         checker::check_target({.root = job.assets}, CheckDepth::Full, as_on_the_web, checker::Purpose::Export)) {
        if (native_language_of(problem.file)) continue;
        const std::string_view name = name_at_fault(problem);
        const std::optional<NativeLanguage> language = native_language_of(name);
        const std::string_view need = language && problem.code == "NoLoader" ? language->need : native_need_of(name);
        if (!need.empty()) found.push_back(as_native_only(problem, std::format("`{}`", name), need, {}));
    }
    return found;
}

} // namespace troupe::exporter
