#include "troupe/graph/script_vm.hpp"

#include <iostream>

using namespace troupe::graph;

class Recorder final : public EngineApi {
public:
    std::expected<Value, RuntimeError> call(std::string_view function, std::span<const Value> args) override {
        if (function != "Log") return std::unexpected{RuntimeError{.message = "this engine only logs"}};
        said += text_of(args[0]);
        return Value{};
    }

    std::string said;
};

int main() {
    NodeGraph graph{"greeter"};
    const Node start = graph.add_node(NodeKind::OnStart).value();
    const Node wait = graph.add_node(NodeKind::Delay).value();
    const Node log = graph.add_node(NodeKind::Log).value();
    const Node sound = graph.add_node(NodeKind::PlaySound).value();
    graph.set_literal(log.input("message"), "hello").value();
    graph.connect(start.flow_out(), wait.flow_in()).value();
    graph.connect(wait.flow_out(), log.flow_in()).value();
    graph.connect(log.flow_out(), sound.flow_in()).value();

    const IrProgram program = compile(graph).value();
    ScriptVm vm{program, VmConfig::from_env().value()};
    Recorder engine;
    vm.execute(engine).value();
    vm.update(engine, 0.5).value();
    const ScriptVm::Outcome outcome = vm.update(engine, 0.5);

    std::cout << engine.said << '\n';                   // hello
    std::cout << name_of(outcome.error().kind) << '\n'; // ApiError
    std::cout << outcome.error().message << '\n';       // this engine only logs
}
