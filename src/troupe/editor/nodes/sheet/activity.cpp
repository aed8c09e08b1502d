#include "troupe/editor/nodes/sheet/activity.hpp"

#include "troupe/backends/graph/graph_watch.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor::nodes {

Activity::Activity(App& game, Entity entity, std::string_view path) : game_(&game), now_(game.time().elapsed) {
    const ScriptHost& host = *game.resource<ScriptHost>();
    const std::vector<ScriptInstance> instances = entity ? host.instances_of(entity) : std::vector<ScriptInstance>{};
    const auto instance = std::ranges::find(instances, path, &ScriptInstance::source);
    if (instance == instances.end()) return;
    entity_ = entity;
    if (const GraphWatch* watch = game.resource<GraphWatch>()) trace_ = watch->trace_of(path);
    if (const ScriptError* paused = host.error_of(entity, instance->slot)) error_ = &paused->diagnostic;
}

const graph::NodeTrace* Activity::trace_of(const SheetNode& node) const {
    if (trace_ == nullptr) return nullptr;
    const auto found = trace_->nodes.find(node.id);
    return found != trace_->nodes.end() ? &found->second : nullptr;
}

float Activity::glow_since(double time) const {
    constexpr double seconds_to_fade = 1.2;
    const double faded = std::clamp((now_ - time) / seconds_to_fade, 0.0, 1.0);
    return static_cast<float>(1 - (faded * faded));
}

float Activity::glow_of(const SheetNode& node) const {
    const graph::NodeTrace* trace = trace_of(node);
    if (trace == nullptr) return 0;
    const bool waits = node.kind == NodeKind::Delay && error_ == nullptr && trace->reached_at == trace->active_at;
    return waits ? 1 : glow_since(trace->active_at);
}

float Activity::glow_of(const Sheet& sheet, const SheetWire& wire) const {
    const graph::NodeTrace* target = wire.type == DataType::Flow ? trace_of(sheet.nodes[wire.to.node]) : nullptr;
    return target != nullptr && target->reached_at ? glow_since(*target->reached_at) : 0;
}

std::optional<std::string> Activity::value_at(const SheetNode& node, std::string_view output) const {
    const graph::NodeTrace* trace = trace_of(node);
    const std::optional<graph::PortInfo> port = trace != nullptr ? find_port(node.kind, output) : std::nullopt;
    if (!port || !port->is_output || port->is_flow()) return std::nullopt;
    return trace->outputs.at(port->index).transform([this](const graph::Value& value) { return describe(value); });
}

std::optional<std::string> Activity::value_of_variable(std::string_view name) const {
    if (trace_ == nullptr) return std::nullopt;
    const auto found = trace_->variables.find(name);
    return found != trace_->variables.end() ? describe(found->second) : "nil";
}

std::string Activity::describe(const graph::Value& value) const {
    if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
    const auto* entity = std::get_if<Entity>(&value);
    const std::string_view name = entity != nullptr ? game_->scene().name_of(*entity) : "";
    return name.empty() ? graph::text_of(value) : std::string{name};
}

} // namespace troupe::editor::nodes
