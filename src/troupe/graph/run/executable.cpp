#include "troupe/graph/run/executable.hpp"

#include "troupe/graph/run/lowering.hpp"
#include "troupe/graph/run/operations.hpp"

namespace troupe::graph {

Executable::Executable(const IrProgram& program, const VmConfig& config, Linker link, const Executable* previous)
    : config_(config), nodes_(program.nodes), frame_(program.frame),
      variables_(program, config, previous != nullptr ? &previous->variables_ : nullptr), program_(language(), calls_) {
    for (const Literal& constant : program.constants) {
        if (!std::holds_alternative<std::string>(constant)) continue;
        const vm::Value string = program_.literals->string(std::get<std::string>(constant));
        strings_.emplace(vm::text_of(string), string);
    }
    entries_ = lower({program, config_, variables_, program_, calls_, link});
}

std::string Executable::with_node_for_line(std::string remark) const {
    constexpr std::string_view prefix = "line ";
    if (!remark.starts_with(prefix)) return remark;
    std::size_t digits = 0;
    const std::size_t line = std::stoul(remark.substr(prefix.size()), &digits);
    return remark.replace(0, prefix.size() + digits, "node `" + nodes_.at(line - 1) + '`');
}

const vm::Value* Executable::find_string(std::string_view text) const {
    const auto found = strings_.find(text);
    return found != strings_.end() ? &found->second : nullptr;
}

} // namespace troupe::graph
