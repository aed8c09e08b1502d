#include "troupe/backends/graph/graph_program.hpp"

#include "troupe/backends/graph/graph_group.hpp"

#include <algorithm>
#include <utility>

namespace troupe::graph {

std::optional<NodeKind> event_of(ScriptHook hook) {
    switch (hook) {
    case ScriptHook::Init: return NodeKind::OnStart;
    case ScriptHook::Event: return NodeKind::OnMessage;
    case ScriptHook::Enter: return NodeKind::OnEnter;
    case ScriptHook::Exit: return NodeKind::OnExit;
    case ScriptHook::Collision: return NodeKind::OnCollision;
    case ScriptHook::Interact: return NodeKind::OnInteract;
    default: return std::nullopt;
    }
}

GraphProgram::GraphProgram(GraphOutline outline, std::shared_ptr<const FunctionIndex> functions, const VmConfig& config,
                           const Limits& limits)
    : outline_(std::move(outline)), functions_(std::move(functions)), config_(config), limits_(&limits) {
    for (std::size_t index = 0; index < outline_.events.size(); ++index) {
        const IrEntry& event = outline_.events[index];
        if (event.kind == NodeKind::OnTimer) timers_.push_back({outline_.event_entries[index], event.interval});
        if (event.kind == NodeKind::OnUpdate) updates_.push_back(outline_.event_entries[index]);
    }
}

bool GraphProgram::has_hook(ScriptHook hook) const {
    // `Update` moves the clocks. Without `Init`, the host would call it when a reload that keeps state adds an
    // `OnStart`.
    if (hook <= ScriptHook::Init || hook == ScriptHook::Update) return true;
    const std::optional<NodeKind> event = event_of(hook);
    return event && std::ranges::contains(outline_.events, *event, &IrEntry::kind);
}

std::unique_ptr<ScriptGroup> GraphProgram::make_group() {
    return std::make_unique<GraphGroup>(*this);
}

} // namespace troupe::graph
