#include "troupe/player/report.hpp"

#include "troupe/api/shared_values.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/json_visitor.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/reflect/type_info.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/view_effects.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <initializer_list>

#include <sys/resource.h>

namespace troupe::player {
namespace {

using Layout = JsonWriter::Layout;

constexpr std::size_t scripts_in_summary = 10;

const ScriptHost& host_of(const App& app) {
    return *app.resource<ScriptHost>();
}

std::uint64_t peak_rss_bytes() {
#ifdef __EMSCRIPTEN__
    // In pages of 64 KiB. It never shrinks.
    return std::uint64_t{__builtin_wasm_memory_size(0)} << 16U;
#else
    // `getrusage` starts from the peak of whatever started this program, so it is only the fallback.
    std::ifstream status{"/proc/self/status"};
    constexpr std::string_view label = "VmHWM:";
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(label)) return std::stoull(line.substr(label.size())) * 1024;
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

double ms_per_frame(const ScriptStats& script, const App& app) {
    return script.seconds * 1000 / static_cast<double>(std::max<std::uint64_t>(app.time().frame, 1));
}

void write_floats(JsonWriter& json, std::initializer_list<float> values) {
    json.begin_array();
    for (const float value : values) json.number(value);
    json.end();
}

void write_debug_lines(JsonWriter& json, const Overlay& overlay) {
    json.key("lines").begin_array(Layout::LinePerItem);
    for (const Overlay::Line& line : overlay.lines()) {
        json.begin_object();
        write_floats(json.key("from"), {line.from.x, line.from.y, line.from.z});
        write_floats(json.key("to"), {line.to.x, line.to.y, line.to.z});
        json.end();
    }
    json.end();
}

void write_view_effects(JsonWriter& json, const ViewEffects& effects, double elapsed) {
    json.key("fog").begin_object();
    json.key("enabled").boolean(effects.fog.enabled);
    json.key("start").number(effects.fog.start);
    json.key("end").number(effects.fog.end);
    json.end();
    json.key("shake").number(effects.shake.amplitude(elapsed));
}

void write_stats(JsonWriter& json, const Game& game) {
    // A float has all the digits that a time deserves.
    const auto write_time = [&](std::string_view key, double ms) { json.key(key).number(static_cast<float>(ms)); };
    json.begin_object(Layout::LinePerItem);
    write_time("frame_ms_median", game.frame_times().percentile(50));
    write_time("frame_ms_p99", game.frame_times().percentile(99));
    json.key("peak_rss_bytes").number(peak_rss_bytes());
    json.key("scripts").begin_array(Layout::LinePerItem);
    for (const ScriptStats& script : host_of(game.app()).stats()) {
        json.begin_object();
        json.key("source").string(script.source);
        json.key("instances").number(script.instances);
        write_time("ms_per_frame", ms_per_frame(script, game.app()));
        json.key("batched").boolean(script.batched);
        json.key("why_not").string_or_null(script.why_not);
        json.end();
    }
    json.end();
    json.end();
}

} // namespace

void write_entity_fields(JsonWriter& json, const App& app, Entity entity) {
    const Scene& scene = app.scene();
    JsonVisitor visitor{json};
    json.key("name").string(scene.name_of(entity));
    const Entity parent = scene.parent_of(entity);
    parent ? json.key("parent").string(scene.name_of(parent)) : json.key("parent").null();

    const auto [position, rotation, scale] = *scene.transform(entity);
    write_floats(json.key("position"), {position.x, position.y, position.z});
    write_floats(json.key("rotation"), {rotation.x, rotation.y, rotation.z, rotation.w});
    write_floats(json.key("scale"), {scale.x, scale.y, scale.z});

    json.key("components").begin_object();
    for (const TypeInfo* type : scene.components_of(entity)) {
        json.key(type->name);
        scene.read(entity, type->id, [&](const void* component) { type->visit(component, visitor); });
    }
    json.end();

    json.key("scripts").begin_array();
    for (const ScriptInstance& script : host_of(app).instances_of(entity)) {
        json.begin_object();
        json.key("source").string(script.source);
        json.key("state").string(name_of(script.state));
        json.key("variables");
        host_of(app).visit_variables(entity, script.slot, visitor);
        json.end();
    }
    json.end();
    write_script_object(json, app, entity);
}

void write_shared(JsonWriter& json, const App& app) {
    JsonVisitor visitor{json};
    json.begin_object(Layout::LinePerItem);
    for (const auto& [key, value] : app.resource<SharedValues>()->entries()) {
        json.key(key);
        value.visit(visitor);
    }
    json.end();
}

void write_drawn_text(JsonWriter& json, const App& app) {
    json.begin_array(Layout::LinePerItem);
    for (const Overlay::Text& drawn : app.resource<Overlay>()->texts()) json.string(drawn.text);
    json.end();
}

std::string state_hash_of(const App& app) {
    const std::uint64_t of_entities = script::mix(app.scene().state_hash(), host_of(app).state_hash());
    return std::format("{:016x}", script::mix(of_entities, app.resource<SharedValues>()->state_hash()));
}

void write_report(const Game& game, std::span<const Entity> shown, std::ostream& out) {
    const App& app = game.app();
    JsonWriter json{out};
    json.begin_object(Layout::LinePerItem);
    json.key("frames").number(app.time().frame);
    json.key("entity_count").number(app.scene().size());
    json.key("state_hash").string(state_hash_of(app));
    json.key("entities").begin_array(Layout::LinePerItem);
    for (const Entity entity : shown) {
        json.begin_object();
        write_entity_fields(json, app, entity);
        json.end();
    }
    json.end();
    game.logs().write(json.key("logs"));
    json.key("logs_dropped").number(game.logs().dropped() + host_of(app).dropped_log_lines());
    game.errors().write(json.key("errors"));
    game.sound().write_played(json.key("sounds"));
    write_drawn_text(json.key("text"), app);
    write_debug_lines(json, *app.resource<Overlay>());
    write_view_effects(json, *app.resource<ViewEffects>(), app.time().elapsed);
    json.key("cursor_locked").boolean(app.resource<Input>()->cursor_locked);
    write_shared(json.key("shared"), app);
    write_stats(json.key("stats"), game);
    json.end();
}

void write_summary(const Game& game, std::ostream& out) {
    const App& app = game.app();
    std::string text = std::format(
        "Ran {} with {} and {}.\nA frame took {:.3f} ms (99th percentile {:.3f}), and memory peaked at {} MB.\n",
        counted(app.time().frame, "frame"), counted(app.scene().size(), "entity", "entities"),
        counted(game.errors().rows().size(), "error"), game.frame_times().percentile(50),
        game.frame_times().percentile(99), peak_rss_bytes() / 1'000'000);

    std::vector<ScriptStats> scripts = host_of(app).stats();
    std::ranges::stable_sort(scripts, std::ranges::greater{}, &ScriptStats::seconds);
    const std::span listed = std::span{scripts}.first(std::min(scripts.size(), scripts_in_summary));
    std::size_t width = 0;
    for (const ScriptStats& script : listed) width = std::max(width, script.source.size());
    for (const ScriptStats& script : listed) {
        text += std::format("  {:{}}  {:>19}  {:7.3f} ms  {}\n", script.source, width,
                            counted(script.instances, "instance"), ms_per_frame(script, app),
                            script.batched ? "batched" : "not batched: " + script.why_not);
    }
    if (listed.size() < scripts.size()) {
        text += std::format("  and {}\n", counted(scripts.size() - listed.size(), "cheaper script"));
    }
    out << text << std::flush;
}

} // namespace troupe::player
