#include "troupe/animation/checks.hpp"

#include "troupe/animation/clip_set_builder.hpp"
#include "troupe/animation/machine.hpp"
#include "troupe/animation/names.hpp"
#include "troupe/assets/document.hpp"

#include <algorithm>
#include <format>
#include <span>

namespace troupe::animation {
namespace {

using ron::Value;

/// Null if it is absent or `None`.
const Value* field(const Value& owner, std::string_view name) {
    return given_field(without_some(owner), name);
}

std::span<const Value> items(const Value& owner, std::string_view name) {
    const Value* list = field(owner, name);
    return list != nullptr ? list->items() : std::span<const Value>{};
}

std::span<const ron::Entry> entries(const Value& owner, std::string_view name) {
    const Value* map = field(owner, name);
    return map != nullptr ? map->entries() : std::span<const ron::Entry>{};
}

/// Empty for what is no string, which reading the component reports.
std::string_view text(const Value* value) {
    return value != nullptr ? value->as_string().value_or("") : "";
}

bool is_too_large(const Value& animator) {
    std::size_t count = items(animator, "states").size();
    for (const char* map : {"clips", "markers", "params", "bool_params"}) count += entries(animator, map).size();
    for (const Value& transition : items(animator, "transitions")) count += 1 + items(transition, "when").size();
    for (const Value& layer : items(animator, "layers")) count += 1 + items(layer, "only").size();
    return count > most_animator_parts;
}

} // namespace

Diagnostics check_clip(const SourceFile& file, const Value& root, const TypeRegistry& types) {
    const std::expected<AnimationClip, Diagnostic> clip = read_clip(file, root);
    if (!clip) return {clip.error()};
    Diagnostics problems = ClipSetBuilder{types, nullptr}.add("", *clip);
    std::ranges::stable_sort(problems, {}, &Diagnostic::line);
    return problems;
}

Diagnostics check_animator(const SourceFile& file, const Value& component, bool stands_alone) {
    if (is_too_large(component)) return {file.error(component.span(), Phase::Load, "TooLarge", too_many_parts())};
    Diagnostics problems;
    const auto look_up = [&](const Value* given, const Names& known, bool is_state,
                             Severity severity = Severity::Warning) {
        const std::string_view name = text(given);
        if (name.empty() || std::ranges::contains(known, name)) return;
        problems.push_back(file.error(given->span(), Phase::Load, is_state ? "UnknownState" : "UnknownClip",
                                      std::format("no {} named `{}`", is_state ? "state" : "clip", name),
                                      suggest(name, known)));
        problems.back().severity = severity;
    };

    Names states;
    for (const Value& state : items(component, "states")) {
        const std::string_view name = text(field(state, "name"));
        states.push_back(name.empty() ? text(field(state, "clip")) : name);
    }
    if (field(component, "states") != nullptr) {
        for (const Value& transition : items(component, "transitions")) {
            for (const char* end : {"from", "to"}) look_up(field(transition, end), states, true, Severity::Error);
        }
    }
    if (!stands_alone) return problems;

    // Only warnings: a script, or a scene that uses this prefab, may yet bring the clip.
    Names clips;
    for (const ron::Entry& clip : entries(component, "clips")) clips.push_back(text(&clip.key));
    for (const ron::Entry& marked : entries(component, "markers")) look_up(&marked.key, clips, false);
    for (const char* list : {"states", "layers"}) {
        for (const Value& player : items(component, list)) {
            const Value* clip = field(player, "clip");
            look_up(clip != nullptr ? clip : field(player, "name"), clips, false);
        }
    }
    const Value* start = field(component, "start");
    if (!std::ranges::contains(clips, text(start))) look_up(start, states.empty() ? clips : states, !states.empty());
    return problems;
}

} // namespace troupe::animation
