// A scene's components, by type and by name.

#include "troupe/reflect/object.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/declared.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/scene_state.hpp"

#include <format>

namespace troupe {

using detail::Column;

namespace {

Scene::Result<const TypeInfo*> named_type(const Scene& scene, Entity entity, std::string_view component) {
    if (!scene.is_alive(entity)) return detail::dead_entity();
    if (const TypeInfo* type = scene.types().find(component)) return type;
    return std::unexpected(detail::unknown_component(scene.types(), component));
}

/// Merges `ron` into `value`, unless there is any problem with it.
Scene::Result<void> read_into(Object& value, std::string_view ron, const Limits& limits) {
    const SourceFile text(value.type().name, std::string(ron));
    auto parsed = ron::parse(text, limits);
    if (!parsed) return std::unexpected(std::move(parsed.error()));
    const ReadProblems problems = value.type().read(value.data(), *parsed);
    if (!problems.empty()) return std::unexpected(problems.front().locate(text));
    return {};
}

} // namespace

bool Scene::insert(Entity entity, std::type_index type, void* value) {
    const Handle handle = handle_of(entity);
    if (handle == Handle::Null) return false;
    state_->writable_column(type).put(handle, value);
    return true;
}

bool Scene::remove(Entity entity, std::type_index type) {
    if (!has(entity, type) || state_->column(type).required) return false;
    state_->column(type).erase(handle_of(entity));
    return true;
}

bool Scene::has(Entity entity, std::type_index type) const {
    const Column* column = state_->find_column(type);
    return column != nullptr && column->has(handle_of(entity));
}

void* Scene::locate(Handle handle, std::type_index type) const {
    const Column* column = state_->find_column(type);
    return column != nullptr && column->has(handle) ? column->store->find(handle) : nullptr;
}

void* Scene::touch(Entity entity, std::type_index type) {
    const Handle handle = handle_of(entity);
    void* value = locate(handle, type);
    if (value != nullptr) state_->column(type).changed(handle);
    return value;
}

bool Scene::read(Entity entity, std::type_index type, FunctionRef<void(const void*)> look) const {
    const Handle handle = handle_of(entity);
    const Column* column = state_->find_column(type);
    if (column == nullptr || !column->has(handle)) return false;
    state_->read(handle, *column, look);
    return true;
}

bool Scene::patch(Entity entity, std::type_index type, FunctionRef<void(void*)> edit) {
    const Handle handle = handle_of(entity);
    Column& column = state_->column(type);
    if (!column.has(handle)) return false;
    if (void* value = column.store->find(handle)) {
        column.changed(handle);
        edit(value);
        // The edit may have removed the component, or despawned the entity.
        if (!column.store || !column.store->contains(handle)) return true;
        // It may also have drained a watcher before it wrote, as `find` does.
        column.changed(handle);
        column.store->announce_edit(handle);
    } else {
        Transform converted = state_->transform_of(handle);
        edit(&converted);
        set_transform(entity, converted);
    }
    return true;
}

std::vector<Entity> Scene::entities_with(std::type_index type) const {
    const Column* column = state_->find_column(type);
    return column != nullptr ? state_->entities_of(column->owners()) : std::vector<Entity>{};
}

Watch Scene::watch(std::type_index type) {
    auto list = std::make_shared<detail::ChangeList>(state_->table);
    state_->column(type).add_watcher(list);
    return Watch(std::move(list));
}

std::vector<const TypeInfo*> Scene::components_of(Entity entity) const {
    std::vector<const TypeInfo*> found;
    for (const TypeInfo* type : types().components()) {
        if (has(entity, type->id)) found.push_back(type);
    }
    return found;
}

Scene::Result<void> Scene::add_component(Entity entity, std::string_view component) {
    return named_type(*this, entity, component).transform([&](const TypeInfo* type) {
        if (!has(entity, type->id)) insert(entity, type->id, Object(*type).data());
    });
}

Scene::Result<void> Scene::set_component(Entity entity, std::string_view component, std::string_view ron) {
    return named_type(*this, entity, component).and_then([&](const TypeInfo* type) -> Result<void> {
        if (const std::shared_ptr<const Object> known = state_->read_cache.find(*type, ron)) {
            state_->writable_column(type->id).put(handle_of(entity), *known);
            return {};
        }
        Object value(*type);
        return read_into(value, ron, limits()).transform([&] {
            state_->read_cache.offer(ron, value);
            insert(entity, type->id, value.data());
        });
    });
}

Scene::Result<void> Scene::merge_component(Entity entity, std::string_view component, std::string_view ron) {
    return named_type(*this, entity, component).and_then([&](const TypeInfo* type) {
        Object value(*type);
        read(entity, type->id, [&](const void* current) { type->copy(value.data(), current); });
        return read_into(value, ron, limits()).transform([&] { insert(entity, type->id, value.data()); });
    });
}

Scene::Result<void> Scene::remove_component(Entity entity, std::string_view component) {
    return named_type(*this, entity, component).and_then([&](const TypeInfo* type) -> Result<void> {
        if (state_->column(type->id).required) return std::unexpected(detail::required_component(*type));
        remove(entity, type->id);
        return {};
    });
}

Scene::Result<std::string> Scene::component_text(Entity entity, std::string_view component) const {
    return named_type(*this, entity, component).and_then([&](const TypeInfo* type) -> Result<std::string> {
        std::string text;
        if (read(entity, type->id, [&](const void* value) { text = type->to_text(value); })) return text;
        return detail::scene_error("MissingComponent", std::format("`{}` has no `{}`", name_of(entity), type->name));
    });
}

} // namespace troupe
