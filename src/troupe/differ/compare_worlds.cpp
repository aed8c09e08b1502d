#include "troupe/differ/compare_worlds.hpp"

#include "troupe/api/saved_data.hpp"
#include "troupe/reflect/type_info.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <map>

namespace troupe::differ {
namespace {

using Kind = Difference::Kind;

/// The same entity in the two games. One of them is none if only the other game has it.
struct Twins {
    Entity a;
    Entity b;
};

/// By name and creation number; and the rest by name, in order, since one more entity renumbers all that follow it.
std::vector<Twins> find_twins(const Scene& a, const Scene& b) {
    std::map<std::uint64_t, Entity> single_in_b;
    for (const Entity entity : b.entities())
        single_in_b.emplace_hint(single_in_b.end(), *b.creation_number(entity), entity);
    std::vector<Twins> all;
    for (const Entity entity : a.entities()) {
        Twins& twins = all.emplace_back(entity);
        const auto found = single_in_b.find(*a.creation_number(entity));
        if (found == single_in_b.end() || b.name_of(found->second) != a.name_of(entity)) continue;
        twins.b = single_in_b.extract(found).mapped();
    }

    std::multimap<std::string_view, std::uint64_t> numbers_by_name;
    for (const auto& [number, entity] : single_in_b) numbers_by_name.emplace(b.name_of(entity), number);
    for (Twins& twins : all) {
        const auto found = numbers_by_name.lower_bound(a.name_of(twins.a));
        if (twins.b || found == numbers_by_name.end() || found->first != a.name_of(twins.a)) continue;
        twins.b = single_in_b.extract(numbers_by_name.extract(found).mapped()).mapped();
    }
    for (const auto& [number, entity] : single_in_b) all.push_back({.b = entity});
    return all;
}

ron::Value components_as_value(const Scene& scene, Entity entity) {
    return ron::build([&](ron::Visitor& visitor) {
        visitor.begin(ron::Kind::Map, {});
        for (const TypeInfo* type : scene.components_of(entity)) {
            visitor.string(type->name);
            scene.read(entity, type->id, [&](const void* component) { type->visit(component, visitor); });
        }
        visitor.string("parent");
        const Entity parent = scene.parent_of(entity);
        parent ? visitor.string(scene.name_of(parent)) : visitor.none();
        visitor.end(ron::Kind::Map);
    });
}

ron::Value variables_as_value(const ScriptHost& host, Entity entity, std::size_t slot) {
    return ron::build([&](ron::Visitor& visitor) { host.visit_variables(entity, slot, visitor); });
}

ron::Value entries_as_value(const ScriptValue::Map& entries) {
    return ron::build([&](ron::Visitor& visitor) { ScriptValue{entries}.visit(visitor); });
}

class WorldComparer {
public:
    WorldComparer(const App& a, const App& b, Comparison comparison) : a_(&a), b_(&b), comparison_(comparison) {}

    Differences compare() && {
        const bool scenes_differ = a_->scene().state_hash() != b_->scene().state_hash();
        // The hash leaves out the variables' names, so those are compared once.
        const bool scripts_differ =
            comparison_.with_variables && (a_->time().frame == 1 || host(*a_).state_hash() != host(*b_).state_hash());
        if (scenes_differ || scripts_differ) {
            const std::vector<Twins> all = find_twins(a_->scene(), b_->scene());
            for (const Twins& twins : all) compare_presence(twins);
            for (const Twins& twins : all) {
                if (!twins.a || !twins.b || found_.is_full()) continue;
                if (scenes_differ) compare_components(twins);
                if (scripts_differ) compare_scripts(twins);
            }
        }
        compare_values<SharedValues>(Kind::Shared);
        compare_values<SavedData>(Kind::Saved);
        found_.add_fields({.field = "quit",
                           .a = ron::Value::boolean(a_->quit_requested()),
                           .b = ron::Value::boolean(b_->quit_requested())});
        return std::move(found_);
    }

private:
    static const ScriptHost& host(const App& app) { return *app.resource<ScriptHost>(); }

    [[nodiscard]] std::pair<std::string, std::uint64_t> identity(const Twins& twins) const {
        const Scene& scene = (twins.a ? a_ : b_)->scene();
        const Entity entity = twins.a ? twins.a : twins.b;
        return {std::string{scene.name_of(entity)}, *scene.creation_number(entity)};
    }

    void compare_presence(const Twins& twins) {
        if (twins.a && twins.b) return;
        found_.add({.kind = Kind::Entity,
                    .entity = identity(twins),
                    .field = "exists",
                    .a = ron::Value::boolean(static_cast<bool>(twins.a)),
                    .b = ron::Value::boolean(static_cast<bool>(twins.b))});
    }

    void compare_components(const Twins& twins) {
        Difference whole{.kind = Kind::Component,
                         .entity = identity(twins),
                         .a = components_as_value(a_->scene(), twins.a),
                         .b = components_as_value(b_->scene(), twins.b)};
        for (ron::Value* script : {whole.a->find("Script"), whole.b->find("Script")}) {
            if (script != nullptr && !comparison_.with_sources) script->set("source", {});
        }
        found_.add_fields(whole);
    }

    void compare_scripts(const Twins& twins) {
        const std::vector<ScriptInstance> of_b = host(*b_).instances_of(twins.b);
        for (const ScriptInstance& script : host(*a_).instances_of(twins.a)) {
            const auto twin = std::ranges::find(of_b, script.slot, &ScriptInstance::slot);
            // Then their components differ.
            if (twin == of_b.end()) continue;
            found_.add_fields({Kind::Script, identity(twins), script.source, "state",
                               ron::Value::string(name_of(script.state)), ron::Value::string(name_of(twin->state))});
            found_.add_fields({Kind::Variable, identity(twins), script.source, "",
                               variables_as_value(host(*a_), twins.a, script.slot),
                               variables_as_value(host(*b_), twins.b, script.slot)});
        }
    }

    template <class Store>
    void compare_values(Kind kind) {
        found_.add_fields({.kind = kind,
                           .a = entries_as_value(a_->resource<Store>()->entries()),
                           .b = entries_as_value(b_->resource<Store>()->entries())});
    }

    const App* a_;
    const App* b_;
    Comparison comparison_;
    Differences found_;
};

} // namespace

Differences compare_worlds(const App& a, const App& b, Comparison comparison) {
    return WorldComparer{a, b, comparison}.compare();
}

} // namespace troupe::differ
