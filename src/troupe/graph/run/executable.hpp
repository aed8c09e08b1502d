#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/graph/run/variable_layout.hpp"
#include "troupe/graph/script_vm.hpp"
#include "troupe/vm/program.hpp"

#include <string>
#include <vector>

namespace troupe::graph {

/// A graph's IR, lowered to a program of the VM. Threads share it. A place in that program is a node: the `offset` of
/// each span is a `NodeIndex`, and its line is one more.
class Executable {
public:
    struct Entry {
        /// That of an `OnUpdate` takes `dt`; the others take nothing.
        const vm::Function* function = nullptr;
        /// How many of `RunHost::cells` it needs, starting with the frame.
        std::uint32_t cells = 0;
    };

    /// May add natives of that name and arity, which then come before the one that takes any arguments: this is how a
    /// host gives its functions lane forms. It is also asked about `builtin::random`, and about `SetPosition` and
    /// `SetRotation` on "self", with one argument.
    using Linker = FunctionRef<void(vm::Natives& natives, const vm::Native& general)>;

    /// `previous` is the version whose variables instances may bring along, or null.
    Executable(const IrProgram& program, const VmConfig& config, Linker link, const Executable* previous);

    [[nodiscard]] const vm::Program& program() const { return program_; }
    [[nodiscard]] const Entry& entry(std::uint32_t number) const { return entries_[number]; }
    [[nodiscard]] const std::string& node_id(NodeIndex node) const { return nodes_[node]; }
    /// Puts "node `id`" in place of the "line 4" with which a remark of the VM starts.
    [[nodiscard]] std::string with_node_for_line(std::string remark) const;
    [[nodiscard]] std::uint32_t frame() const { return frame_; }
    [[nodiscard]] const VmConfig& config() const { return config_; }
    [[nodiscard]] const VariableLayout& variables() const { return variables_; }
    /// The program's own copy of that text, which lanes compare by address; null if it has none.
    [[nodiscard]] const vm::Value* find_string(std::string_view text) const;

private:
    VmConfig config_;
    std::vector<std::string> nodes_;
    std::uint32_t frame_;
    VariableLayout variables_;
    vm::Natives calls_;
    vm::Program program_;
    std::map<std::string_view, vm::Value> strings_;
    std::vector<Entry> entries_;
};

} // namespace troupe::graph
