#include "troupe/script/check/hook_names.hpp"

#include "troupe/base/text.hpp"
#include "troupe/script/script_hook.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace troupe::script {
namespace {

struct HookName {
    std::string_view name;
    std::string_view twin;
    std::size_t parameters = 0;
};

const std::vector<HookName>& hook_names() {
    static const std::vector<HookName> names = [] {
        std::vector<HookName> all{{"props"}};
        for (const ScriptHookInfo& info : script_hooks()) {
            all.push_back({info.name, info.other_name, info.parameters.size()});
            if (!info.other_name.empty()) all.push_back({info.other_name, info.name, info.parameters.size()});
        }
        return all;
    }();
    return names;
}

std::string letters_of(std::string_view name) {
    std::string letters = ascii_lower(name);
    std::erase(letters, '_');
    return letters;
}

/// Whether a letter is missing, wrong, added, or swapped with the next. A wrong first letter, as in `unit`, or a
/// further last one, as in `updater`, makes another word.
bool is_one_slip_from(std::string_view name, std::string_view hook) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(name, hook).in1 - name.begin());
    if (same == hook.size()) return name.size() == same + 1 && name.back() == hook.back();
    name.remove_prefix(same);
    hook.remove_prefix(same);
    while (!name.empty() && !hook.empty() && name.back() == hook.back()) {
        name.remove_suffix(1);
        hook.remove_suffix(1);
    }
    if (name.size() == 2 && hook.size() == 2) return name[0] == hook[1] && name[1] == hook[0];
    return same > 0 && name.size() <= 1 && hook.size() <= 1;
}

/// `Update`, `fixedUpdate`, `on_init` and `updat`.
bool is_plainly(std::string_view name, std::string_view hook) {
    // A leading underscore marks a function as private, or as switched off.
    if (name.starts_with('_')) return false;
    const std::string written = letters_of(name);
    const std::string real = letters_of(hook);
    return written == real || written == "on" + real || is_one_slip_from(written, real);
}

/// What other engines, and graphs, call it.
bool is_known_elsewhere_as(std::string_view name, std::string_view hook) {
    static constexpr auto others = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"start", "init"},
        {"ready", "init"},
        {"awake", "init"},
        {"beginplay", "init"},
        {"tick", "update"},
        {"process", "update"},
        {"physicsprocess", "fixed_update"},
        {"collide", "on_collision"},
        {"collisionenter", "on_collision"},
        {"triggerenter", "on_enter"},
        {"triggerexit", "on_exit"},
        {"click", "on_interact"},
    });
    const std::string written = letters_of(name);
    return std::ranges::any_of(others, [&](const auto& other) {
        return other.second == hook && (written == other.first || written == "on" + std::string{other.first});
    });
}

} // namespace

bool is_hook(std::string_view name, std::size_t parameters) {
    return std::ranges::any_of(
        hook_names(), [&](const HookName& hook) { return hook.name == name && parameters <= hook.parameters; });
}

std::optional<MeantHook> hook_meant_by(std::string_view name, std::size_t parameters,
                                       FunctionRef<bool(std::string_view)> has) {
    if (is_hook(name)) return std::nullopt;
    std::vector<std::string_view> lacking;
    for (const HookName& hook : hook_names()) {
        if (parameters > hook.parameters) continue;
        const bool is_there = has(hook.name) || (!hook.twin.empty() && has(hook.twin));
        if (is_plainly(name, hook.name)) return MeantHook{hook.name, !is_there};
        if (!is_there && is_known_elsewhere_as(name, hook.name)) return MeantHook{hook.name};
        if (!is_there) lacking.push_back(hook.name);
    }
    return nearest_name(name, lacking).transform([](std::string_view hook) { return MeantHook{hook}; });
}

} // namespace troupe::script
