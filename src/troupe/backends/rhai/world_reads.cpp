#include "troupe/backends/rhai/world_reads.hpp"

#include "troupe/backends/rhai/declared_native.hpp"
#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/rhai/library/callback.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace troupe::rhai {
namespace {

using vm::Kind;
using vm::Native;
using vm::Node;

bool is_world_reader(const Native* native) {
    const ScriptFunction* function = declaration_of(*native);
    return function != nullptr && function->effect == ScriptEffect::ReadsWorld;
}

/// Only transforms change during a pass, so a script need not run early to look at any other component of its own.
bool reads_own_settled_field(const Node& call, const Native& native) {
    // No extension's function of these names has a shortcut.
    if (!native.lanes || native.lanes->shortcut == nullptr) return false;
    if (native.name != "get") return native.name == "has_component";
    const Node& path = call.children.front();
    return path.kind == Kind::Constant && path.value.is(vm::Type::String) &&
           !ascii_lower(vm::text_of(path.value)).starts_with("transform.");
}

/// Whether that parameter takes a function's name, as the second of `map` does.
bool takes_name_at(const Native& native, std::size_t index) {
    return native.calls_back && native.parameters[index].types == library::callback_types;
}

bool takes_any_name(const Native* native) {
    return native->calls_back &&
           std::ranges::contains(native->parameters, library::callback_types, &vm::Parameter::types);
}

class WorldSearch {
public:
    explicit WorldSearch(const vm::Program& program) : natives_(&program.natives()) {
        reach(program.main);
        for (const auto& [name, function] : program.main->names->all()) reach(function);
    }

    [[nodiscard]] bool finds_a_read() && {
        while (!pending_.empty()) {
            function_ = pending_.back();
            pending_.pop_back();
            if (reads(function_->body)) return true;
        }
        return false;
    }

private:
    void reach(const vm::Function* function) {
        if (function != nullptr && reached_.insert(function).second) pending_.push_back(function);
    }

    bool reads(const Node& node) {
        reach(node.function);
        for (const vm::Function* method : node.methods) reach(method);
        if (node.natives != nullptr && call_reads(node)) return true;
        return std::ranges::any_of(node.children, [&](const Node& child) { return reads(child); });
    }

    bool call_reads(const Node& call) {
        const std::string_view name = vm::text_of(call.value);
        if (name == intrinsic::eval || name == intrinsic::import) return true;
        if (name == "Fn") return pointer_reads(call.children.front());
        // Where variables are kept in a scope, the name of one of the script's functions is a pointer to it.
        if (name == intrinsic::read_cell && function_->names->all().contains(vm::text_of(call.children[1].value))) {
            return pointer_reads(call.children[1]);
        }
        return std::ranges::any_of(call.natives->all(), [&](const Native* native) {
            for (std::size_t index = 0; index < call.children.size(); ++index) {
                if (takes_name_at(*native, index) && callback_reads(call.children[index])) return true;
            }
            return is_world_reader(native) && !reads_own_settled_field(call, *native);
        });
    }

    /// A function is looked into where it is made, so only what could be a string matters here.
    bool callback_reads(const Node& argument) {
        const bool is_pointer = argument.kind == Kind::CallNative && vm::text_of(argument.value) == "Fn";
        return argument.kind != Kind::Closure && !is_pointer && pointer_reads(argument);
    }

    /// A pointer reaches the functions of its name, of any arity: the script's, and then the natives.
    bool pointer_reads(const Node& name) {
        if (name.kind != Kind::Constant) return true;
        if (!name.value.is(vm::Type::String)) return false;
        const std::string_view text = vm::text_of(name.value);
        for (auto [at, end] = function_->names->all().equal_range(text); at != end; ++at) reach(at->second);
        const std::vector<const Native*> natives = natives_->named(text);
        return std::ranges::any_of(natives, is_world_reader) || std::ranges::any_of(natives, takes_any_name);
    }

    const vm::Natives* natives_;
    const vm::Function* function_ = nullptr;
    std::set<const vm::Function*> reached_;
    std::vector<const vm::Function*> pending_;
};

} // namespace

bool may_read_world(const vm::Program& program) {
    return WorldSearch{program}.finds_a_read();
}

} // namespace troupe::rhai
