#include "troupe/world/blueprint.hpp"

#include "troupe/base/text.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <format>

namespace troupe::detail {
namespace {

/// Building and spawning recurse, and this keeps them within the stack whatever `Limits::nesting` is raised to.
constexpr std::uint64_t stack_safe_depth = 512;

Diagnostic placed(Diagnostic problem, const Origin& origin) {
    problem.phase = Phase::Load;
    if (!origin.file) return problem;
    return origin.file->error(origin.span, Phase::Load, std::move(problem.code), std::move(problem.message),
                              std::move(problem.hint));
}

Diagnostic placed(const ReadProblem& problem, const ComponentSpec& spec) {
    if (spec.origin.file) return problem.locate(*spec.origin.file);
    return {.code = problem.kind == ReadProblem::Kind::UnknownField ? "UnknownField" : "BadValue",
            .message = std::format("in `{}`: {}", spec.type, problem.message),
            .hint = problem.hint};
}

/// Null if it has none.
void* find_component(Blueprint& blueprint, const TypeInfo& type) {
    if (type.id == typeid(Node)) return &blueprint.node;
    if (type.id == typeid(Transform)) return &blueprint.transform;
    const auto found = std::ranges::find(blueprint.components, &type, [](const Object& held) { return &held.type(); });
    return found != blueprint.components.end() ? found->data() : nullptr;
}

bool is_required(const Scene& scene, const TypeInfo& type) {
    const Column* column = SceneState::of(scene).find_column(type.id);
    return column != nullptr && column->required;
}

} // namespace

BlueprintResult BlueprintBuilder::build(const Prefab& prefab) {
    if (depth_ >= max_depth()) return std::unexpected(too_deep(prefab.origin));
    // No early return undoes this: an error ends the whole request, unless `add_children` skips the child.
    ++depth_;
    auto blueprint = std::make_shared<Blueprint>();
    if (!prefab.base.empty()) {
        BlueprintResult base = build_registered(prefab.base, prefab.origin);
        if (!base) return base;
        *blueprint = **base;
        ++blueprint->depth;
    }
    if (!prefab.name.empty()) blueprint->node.name = prefab.name;
    for (const ComponentSpec& spec : prefab.components) apply(*blueprint, spec);
    if (auto added = add_children(*blueprint, prefab); !added) return std::unexpected(std::move(added.error()));
    // A base that came from the cache took no steps above, and must count all the same.
    if (blueprint->depth > max_depth()) return std::unexpected(too_deep(prefab.origin));
    --depth_;
    return blueprint;
}

BlueprintResult BlueprintBuilder::build_registered(std::string_view name, const Origin& origin) {
    if (const auto cached = cache_.find(name); cached != cache_.end()) return cached->second;
    const Prefab* prefab = prefabs_.find(name);
    if (prefab == nullptr) return std::unexpected(unknown_prefab(name, origin));
    if (std::ranges::contains(chain_, name)) return std::unexpected(cycle(name, origin));
    chain_.push_back(name);
    BlueprintResult built = build(*prefab);
    chain_.pop_back();
    if (built) cache_.emplace(name, *built);
    return built;
}

std::expected<void, Diagnostic> BlueprintBuilder::add_children(Blueprint& blueprint, const Prefab& prefab) {
    for (const Prefab& child : prefab.children) {
        if (!child.base.empty() && prefabs_.find(child.base) == nullptr) {
            skipped_(unknown_prefab(child.base, child.origin), child.origin, child.name);
            continue;
        }
        const std::uint64_t depth = depth_;
        BlueprintResult built = build(child);
        if (!built && is_fault_of_base(built.error())) {
            depth_ = depth;
            Diagnostic problem = std::move(built.error());
            problem.message = std::format("prefab `{}` cannot be made: {}", child.base, problem.message);
            skipped_(placed(std::move(problem), child.origin), child.origin, child.name);
            continue;
        }
        if (!built) return std::unexpected(std::move(built.error()));
        blueprint.entity_count += (*built)->entity_count;
        // The second bound keeps the sum from wrapping under a limit that is set absurdly high.
        if (blueprint.entity_count > std::min<std::uint64_t>(scene_.limits().entities, UINT32_MAX)) {
            return std::unexpected(placed(entity_limit(scene_.limits()).error(), child.origin));
        }
        blueprint.depth = std::max(blueprint.depth, (*built)->depth + 1);
        blueprint.children.push_back(std::move(*built));
    }
    return {};
}

// Inside a registered prefab a cycle may run through that prefab, and cutting it wherever it was first met would make
// the result depend on which prefab was asked for first.
bool BlueprintBuilder::is_fault_of_base(const Diagnostic& error) const {
    return error.code == "UnknownPrefab" || (error.code == "PrefabCycle" && chain_.empty());
}

void BlueprintBuilder::apply(Blueprint& blueprint, const ComponentSpec& spec) const {
    const auto skip = [&](const Diagnostic& problem) { skipped_(problem, spec.origin, blueprint.node.name); };
    const TypeInfo* type = scene_.types().find(spec.type);
    if (type == nullptr) return skip(placed(unknown_component(scene_.types(), spec.type), spec.origin));
    if (!spec.value) {
        Diagnostic problem = spec.value.error();
        problem.message = std::format("in `{}`: {}", spec.type, problem.message);
        return skip(problem);
    }
    if (spec.value->kind() == ron::Kind::None) {
        if (is_required(scene_, *type)) return skip(placed(required_component(*type), spec.origin));
        std::erase_if(blueprint.components, [&](const Object& held) { return &held.type() == type; });
        return;
    }

    void* current = find_component(blueprint, *type);
    Object merged = current != nullptr ? Object(*type, current) : Object(*type);
    const ReadProblems problems = type->read(merged.data(), *spec.value);
    for (const ReadProblem& problem : problems) skip(placed(problem, spec));
    if (has_bad_value(problems)) return;
    if (type->id == typeid(Transform) && !is_finite(*static_cast<const Transform*>(merged.data()))) {
        return skip(placed(
            ReadProblem{.span = spec.value->span(), .message = "a transform cannot hold NaN or infinity"}, spec));
    }
    if (current != nullptr) {
        type->move(current, merged.data());
    } else {
        blueprint.components.push_back(std::move(merged));
    }
}

std::uint64_t BlueprintBuilder::max_depth() const {
    return std::min(scene_.limits().nesting, stack_safe_depth);
}

Diagnostic BlueprintBuilder::too_deep(const Origin& origin) const {
    return placed({.code = "NestingLimit",
                   .message = std::format("prefabs nest too deeply: the limit is {} (`limits.nesting`)", max_depth())},
                  origin);
}

Diagnostic BlueprintBuilder::cycle(std::string_view name, const Origin& origin) const {
    std::string path;
    for (auto link = std::ranges::find(chain_, name); link != chain_.end(); ++link)
        path += std::format("{} -> ", *link);
    return placed({.code = "PrefabCycle", .message = std::format("prefab `{0}` contains itself: {1}{0}", name, path)},
                  origin);
}

Diagnostic BlueprintBuilder::unknown_prefab(std::string_view name, const Origin& origin) const {
    std::vector<std::string_view> names;
    for (const Prefab* prefab : prefabs_.list()) names.emplace_back(prefab->name);
    return placed({.code = "UnknownPrefab",
                   .message = std::format("no prefab named `{}`", name),
                   .hint = did_you_mean(name, names)},
                  origin);
}

} // namespace troupe::detail
