#include "troupe/world/prefab.hpp"

#include "troupe/base/log.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/blueprint.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/file_prefabs.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <format>
#include <map>

namespace troupe {

using detail::Blueprint;
using detail::BlueprintBuilder;
using detail::BlueprintResult;

namespace {

/// No module has this number.
constexpr std::uint64_t files_owner = UINT64_MAX;

std::expected<Entity, Diagnostic> spawn_tree(Scene& scene, const Blueprint& blueprint, Entity parent, Entity id) {
    auto entity =
        scene.spawn({.name = blueprint.node.name, .transform = blueprint.transform, .parent = parent, .id = id});
    if (!entity) return entity;
    if (!blueprint.node.visible) scene.insert(*entity, blueprint.node);
    detail::SceneState& state = detail::SceneState::of(scene);
    const Handle handle = scene.handle_of(*entity);
    for (const Object& component : blueprint.components) {
        if (state.table.contains(handle)) state.writable_column(component.type().id).put(handle, component);
    }
    for (const auto& child : blueprint.children) {
        // There is room for them all, so this fails only if a host's listener has destroyed or made entities.
        if (auto made = spawn_tree(scene, *child, *entity, {}); !made) {
            scene.despawn(*entity);
            return made;
        }
    }
    return entity;
}

Diagnostics problems_of(const PrefabRegistry& registry, const Scene& scene, detail::BlueprintCache& blueprints,
                        FunctionRef<BlueprintResult(BlueprintBuilder&)> build) {
    Diagnostics problems;
    const auto skipped = [&](const Diagnostic& problem, const Origin& /*origin*/, std::string_view /*entity*/) {
        problems.push_back(problem);
    };
    BlueprintBuilder builder(registry, scene, blueprints, skipped);
    if (BlueprintResult built = build(builder); !built) problems.push_back(std::move(built.error()));
    return problems;
}

} // namespace

ComponentSpec ComponentSpec::from_text(std::string type, std::string_view ron) {
    auto value = ron::parse(SourceFile(type, std::string(ron)));
    return {.type = std::move(type), .value = std::move(value)};
}

ComponentSpec ComponentSpec::from_value(const TypeRegistry& types, std::type_index type, const void* component) {
    const TypeInfo& info = detail::declared_component(types, type);
    return {.type = info.name, .value = info.to_value(component, {.saved_only = true})};
}

struct PrefabRegistry::State {
    struct Entry {
        std::uint64_t owner = 0;
        Prefab prefab;
    };

    void add(Prefab prefab, std::uint64_t adder) {
        std::vector<Entry>& entries = prefabs[prefab.name];
        std::erase_if(entries, [&](const Entry& entry) { return entry.owner == adder; });
        entries.push_back({.owner = adder, .prefab = std::move(prefab)});
        blueprints.clear();
    }

    void log_skipped(const Diagnostic& problem, const Origin& origin, std::string_view entity) const {
        if (origin.file) return log.report(problem, entity);
        const std::string message = std::format("skipped in prefab `{}`: {}", entity, message_with_hint(problem));
        log.write({.level = LogLevel::Warn, .channel = "world", .message = message, .entity = entity});
    }

    std::expected<Entity, Diagnostic> spawn(const PrefabRegistry& registry, Entity parent, Entity id,
                                            FunctionRef<BlueprintResult(BlueprintBuilder&)> build) {
        const auto skipped = [this](const Diagnostic& problem, const Origin& origin, std::string_view entity) {
            log_skipped(problem, origin, entity);
        };
        BlueprintBuilder builder(registry, scene, blueprints, skipped);
        BlueprintResult blueprint = build(builder);
        if (!blueprint) return std::unexpected(std::move(blueprint.error()));
        const std::uint64_t count = (*blueprint)->entity_count;
        if (!detail::SceneState::of(scene).has_room(count)) return std::unexpected(scene.check_room(count).error());
        return spawn_tree(scene, **blueprint, parent, id);
    }

    Scene& scene;
    Log& log;
    /// The last of a name is the one in force.
    std::map<std::string, std::vector<Entry>, std::less<>> prefabs;
    /// Emptied whenever a prefab or a type comes or goes.
    detail::BlueprintCache blueprints;
    std::uint64_t owner = 0;
};

PrefabRegistry::PrefabRegistry(TypeRegistry& types, Scene& scene, Log& log)
    : state_(std::make_shared<State>(scene, log)) {
    const auto forget_blueprints = [weak = std::weak_ptr(state_)](const TypeInfo& /*type*/) {
        if (const auto state = weak.lock()) state->blueprints.clear();
    };
    types.on_add(forget_blueprints);
    types.on_remove(forget_blueprints);

    add(Prefab{"Empty"});
    for (const char* shape : {"Cube", "Sphere", "Plane", "Capsule", "Cylinder"}) {
        add(Prefab{shape}.in_category("Shapes").with("MeshRenderer", std::format("(shape: {})", shape)));
    }
}

PrefabRegistry::~PrefabRegistry() = default;

void PrefabRegistry::add(Prefab prefab) {
    state_->add(std::move(prefab), state_->owner);
}

bool PrefabRegistry::remove(std::string_view name) {
    state_->blueprints.clear();
    return state_->prefabs.erase(std::string(name)) != 0;
}

void PrefabRegistry::set_owner(std::uint64_t module) {
    state_->owner = module;
}

void PrefabRegistry::remove_all_of(std::uint64_t module) {
    for (auto& [name, entries] : state_->prefabs) {
        std::erase_if(entries, [&](const State::Entry& entry) { return entry.owner == module; });
    }
    std::erase_if(state_->prefabs, [](const auto& named) { return named.second.empty(); });
    state_->blueprints.clear();
}

void detail::FilePrefabs::add(PrefabRegistry& registry, Prefab prefab) {
    registry.state_->add(std::move(prefab), files_owner);
}

void detail::FilePrefabs::remove_all(PrefabRegistry& registry) {
    registry.remove_all_of(files_owner);
}

const Prefab* PrefabRegistry::find(std::string_view name) const {
    const auto found = state_->prefabs.find(name);
    return found != state_->prefabs.end() ? &found->second.back().prefab : nullptr;
}

std::vector<const Prefab*> PrefabRegistry::list() const {
    std::vector<const Prefab*> listed;
    listed.reserve(state_->prefabs.size());
    for (const auto& [name, entries] : state_->prefabs) listed.push_back(&entries.back().prefab);
    std::ranges::stable_sort(listed, {}, &Prefab::category);
    return listed;
}

std::vector<UnknownSpec> PrefabRegistry::unknown_specs() const {
    std::vector<UnknownSpec> unknown;
    for (const auto& [name, entries] : state_->prefabs) {
        std::vector<const Prefab*> parts{&entries.back().prefab};
        for (std::size_t next = 0; next < parts.size(); ++next) {
            const Prefab& part = *parts[next];
            for (const ComponentSpec& spec : part.components) {
                if (!state_->scene.types().is_registered(spec.type)) unknown.push_back({name, spec.type});
            }
            for (const Prefab& child : part.children) parts.push_back(&child);
        }
    }
    return unknown;
}

std::expected<Entity, Diagnostic> PrefabRegistry::spawn(std::string_view name) {
    return spawn_child(name, {});
}

std::expected<Entity, Diagnostic> PrefabRegistry::spawn_child(std::string_view name, Entity parent, Entity id) {
    return state_->spawn(*this, parent, id,
                         [&](BlueprintBuilder& builder) { return builder.build_registered(name, {}); });
}

std::expected<Entity, Diagnostic> PrefabRegistry::instantiate(const Prefab& prefab, Entity parent, Entity id) {
    return state_->spawn(*this, parent, id, [&](BlueprintBuilder& builder) { return builder.build(prefab); });
}

Diagnostics PrefabRegistry::check(const Prefab& prefab) const {
    // A cache of its own, or a base's problems would be told only to whichever of `check` and `spawn` came first.
    detail::BlueprintCache blueprints;
    return problems_of(*this, state_->scene, blueprints,
                       [&](BlueprintBuilder& builder) { return builder.build(prefab); });
}

Diagnostics PrefabRegistry::prepare(std::string_view name) {
    return problems_of(*this, state_->scene, state_->blueprints,
                       [&](BlueprintBuilder& builder) { return builder.build_registered(name, {}); });
}

} // namespace troupe
