#include "troupe/objects/stage.hpp"

#include "troupe/base/log.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/visibility.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <ranges>

namespace troupe::objects {
namespace {

/// A new context frees the stale modules, but every object starts again. So it waits for a moment when none is
/// running, unless there are a great many.
constexpr std::size_t stale_when_idle = 64;
constexpr std::size_t most_stale = 4'096;

bool is_running(const Object& object) {
    return object.life.is_object();
}

} // namespace

Stage::Stage(App& app, const AssetServer& assets)
    : app_(&app), watch_(app.scene().watch<ScriptObject>()), sources_(assets, app.limits()), warnings_(app, "objects") {
}

void Stage::update() {
    // A listener of the log or of the registry could call back.
    if (std::exchange(is_updating_, true)) return;
    const struct Guard {
        bool& flag;
        ~Guard() { flag = false; }
    } guard{is_updating_};

    follow_components();
    follow_files();
    if (!objects_.empty()) play();
    if (runner_) runner_->end_frame();
}

void Stage::follow_components() {
    const Changes changes = watch_.drain();
    for (const Changes::Removal& removal : changes.removed) forget(removal.entity);
    for (const Handle handle : changes.changed) follow(app_->scene().entity_of(handle));
}

void Stage::follow(Entity entity) {
    const Scene& scene = app_->scene();
    const auto* found = scene.get<ScriptObject>(entity);
    if (found == nullptr) return;
    // A copy, since a `dispose` that logs runs the host's listeners.
    ScriptObject component = *found;
    const bool is_wanted = component.enabled && !component.script_url.empty() && !component.class_name.empty();
    if (!is_wanted) {
        forget(entity);
        return publish_state(*app_, entity, ScriptObjectState::Idle);
    }

    std::string path = sources_.path_of_script(component.script_url);
    const auto known = by_entity_.find(entity);
    if (known != by_entity_.end() && known->second->owner.path == path &&
        known->second->class_name == component.class_name) {
        Object& object = *known->second;
        object.has_new_data = object.has_new_data || object.data != component.data;
        object.data = std::move(component.data);
        return publish_state(*app_, object);
    }

    forget(entity);
    const std::optional<std::uint64_t> number = scene.creation_number(entity);
    if (!number) return;
    Object& object = objects_[*number];
    by_entity_[entity] = &object;
    object.owner = {.entity = entity, .name = std::string{scene.name_of(entity)}, .path = std::move(path)};
    object.creation_number = *number;
    object.class_name = std::move(component.class_name);
    object.data = std::move(component.data);
}

void Stage::forget(Entity entity) {
    const auto known = by_entity_.find(entity);
    if (known == by_entity_.end()) return;
    if (runner_) runner_->tear_down(*known->second);
    past_.scripts[known->second->owner.path].seconds += known->second->seconds;
    const std::uint64_t number = known->second->creation_number;
    by_entity_.erase(known);
    objects_.erase(number);
}

void Stage::follow_files() {
    const std::optional<Sources::Stale> stale = sources_.take_stale();
    if (!stale) return;
    std::map<std::string_view, std::size_t> rebuilt;
    for (Object& object : objects_ | std::views::values) {
        if (!stale->is_everything && !stale->affected.contains(object.owner.path)) continue;
        if (object.step != Step::Waiting) ++rebuilt[object.owner.path];
        if (runner_) runner_->tear_down(object);
        object.step = Step::Waiting;
        object.error = nullptr;
    }
    for (const auto& [path, count] : rebuilt) {
        const std::string message = std::format("reloaded `{}`, and {} {} again", path, count,
                                                count == 1 ? "object is built" : "objects are built");
        app_->log().write(
            {.level = LogLevel::Debug, .channel = "objects", .message = message, .script = path, .is_reload = true});
    }
    if (!runner_) return;

    Modules& modules = runner_->context().modules;
    if (stale->is_everything) modules.retire_project();
    for (const std::string& path : stale->affected) modules.retire(path);
    const bool is_idle = std::ranges::none_of(objects_ | std::views::values, is_running);
    if (modules.stale_count() >= (is_idle ? stale_when_idle : most_stale)) restart();
}

void Stage::play() {
    const auto objects = objects_ | std::views::values;
    if (!runner_) {
        if (std::ranges::all_of(objects, [](const Object& object) { return object.step == Step::Failed; })) return;
        runner_ = std::make_unique<Runner>(Host::Services{*app_, sources_, warnings_, last_id_});
        ++past_.contexts_started;
    }
    runner_->context().engine.meter().set_instance_count(objects_.size());
    auto lap_start = std::chrono::steady_clock::now();
    const auto lap = [&] {
        const auto now = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(now - std::exchange(lap_start, now)).count();
    };
    for (Object& object : objects) {
        object.is_visible = is_visible_in_tree(app_->scene(), object.owner.entity);
        runner_->advance(object);
        object.seconds += lap();
        // Here and not once a frame, or a crowd could take many times the limit first.
        if (!relieve_heap()) return;
    }
    // Only now, since one object may change what another shares.
    runner_->context().extractor.begin_pass();
    for (Object& object : objects) {
        runner_->extract(object);
        object.seconds += lap();
        if (!relieve_heap()) return;
    }
}

bool Stage::relieve_heap() {
    const Context& context = runner_->context();
    const js::Meter& meter = context.engine.meter();
    if (meter.used() <= meter.heap_limit()) return true;
    // Stopping short of the limit would leave no room to work in, and a collection for every call.
    const auto is_crowded = [&] {
        context.collect_garbage();
        return meter.used() > meter.heap_limit() / 8 * 7;
    };
    if (!is_crowded()) return true;

    // No one call took too much, so the script whose objects have taken most over time is stopped.
    std::map<std::string, std::int64_t> growth;
    for (const Object& object : objects_ | std::views::values) growth[object.owner.path] += object.growth;
    const auto& [path, bytes] = *std::ranges::max_element(growth, {}, [](const auto& entry) { return entry.second; });
    if (bytes > meter.heap_limit() / 8 || context.modules.stale_count() == 0) {
        constexpr auto breach = js::Meter::Breach::Heap;
        for (Object& object : objects_ | std::views::values) {
            if (object.owner.path != path || object.step == Step::Failed) continue;
            runner_->fail(
                object,
                {.phase = Phase::Runtime, .code = js::Meter::code_of(breach), .message = meter.message_of(breach)});
        }
        if (!is_crowded()) return true;
    }
    // What a module's variables hold goes only with the context.
    restart();
    return false;
}

void Stage::restart() {
    app_->log().write({.level = LogLevel::Debug,
                       .channel = "objects",
                       .message = "JavaScript starts afresh to free what old modules hold, and every object with it"});
    for (Object& object : objects_ | std::views::values) {
        object.growth = 0;
        if (object.step == Step::Failed) continue;
        runner_->tear_down(object);
        publish_state(*app_, object);
    }
    runner_->end_frame();
    past_.buffers_copied += runner_->context().extractor.buffers_copied();
    runner_.reset();
}

void Stage::dispose_all() {
    while (!objects_.empty()) forget(objects_.begin()->second.owner.entity);
    if (runner_) runner_->end_frame();
}

const Object* Stage::find(Entity entity) const {
    const auto found = by_entity_.find(entity);
    return found != by_entity_.end() ? found->second : nullptr;
}

ScriptObjectStats Stage::stats() const {
    ScriptObjectStats stats = past_;
    for (const Object& object : objects_ | std::views::values) {
        ScriptObjectStats::Script& script = stats.scripts[object.owner.path];
        ++script.instances;
        script.seconds += object.seconds;
    }
    if (!runner_) return stats;
    const Context& context = runner_->context();
    for (const Object& object : objects_ | std::views::values) stats.objects += object.step == Step::Ready ? 1 : 0;
    stats.geometries = context.extractor.geometry_count();
    stats.materials = context.extractor.material_count();
    stats.textures = context.extractor.texture_count();
    stats.heap_bytes = static_cast<std::uint64_t>(context.engine.meter().total_bytes());
    stats.buffers_copied += context.extractor.buffers_copied();
    return stats;
}

} // namespace troupe::objects
