#include "troupe/vm/program.hpp"

#include "troupe/vm/interpreter/code.hpp"
#include "troupe/vm/interpreter/lower.hpp"

namespace troupe::vm {

void Namespace::add(const Function& function) {
    functions_.emplace(function.name, &function);
}

const Function* Namespace::find(std::string_view name, std::size_t arity) const {
    for (auto [at, end] = functions_.equal_range(name); at != end; ++at) {
        if (at->second->parameters.size() == arity && at->second->self_type.empty()) return at->second;
    }
    return nullptr;
}

Program::Program(const Language& language, const Natives& natives, Heap* instance_heap)
    : literals(instance_heap != nullptr ? std::make_shared<Literals>(*instance_heap) : std::make_shared<Literals>()),
      language_(&language), natives_(&natives) {}

Program::~Program() = default;

Function& Program::add_function(std::shared_ptr<const SourceFile> source, const Namespace& names) {
    return functions_.emplace_back(Function{.source = std::move(source), .names = &names, .program = this});
}

void Program::finish() {
    for (const Function& function : functions_) likely_slots_.learn(function.body);
    for (Function& function : functions_) {
        function.code = lower(function, likely_slots_);
        function.first_instruction = function.code->instructions.data();
        function.registers = function.code->registers;
    }
}

} // namespace troupe::vm
