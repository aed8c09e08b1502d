#pragma once

// After a reload that keeps state, the functions that variables hold are pointed at the new code.

#include "troupe/backends/rhai/script_version.hpp"
#include "troupe/vm/objects.hpp"

#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace troupe::rhai {

/// What takes the place of the code of older versions in the newest. A function pointer follows its name. A closure
/// is replaced by the one at the same place (function, variable, key, and then order), if that captures the same
/// names and has as many parameters. Threads share it.
class Successors {
public:
    /// `versions` are those alive, oldest first. It keeps none of the older ones alive.
    explicit Successors(std::span<const SharedVersion> versions);

    /// Whether a suspended call may yet make a function in old code.
    [[nodiscard]] bool makes_old_functions(const vm::Suspension& call) const;

private:
    friend class Relinker;

    /// For a `vm::Function` or a `vm::Namespace`.
    struct Entry {
        std::weak_ptr<const ScriptVersion> version;
        bool is_current = false;
        /// Its successor, if it has one: the node that makes a closure, or a namespace.
        const vm::Node* closure = nullptr;
        const vm::Namespace* names = nullptr;
    };

    std::unordered_map<const void*, Entry> entries_;
    /// The hooks of older versions that may make one.
    std::unordered_set<const vm::Function*> old_makers_;
};

/// One walk over values, which changes their functions in place and notes the old code that they still need.
class Relinker {
public:
    explicit Relinker(const Successors& successors) : successors_(&successors) {}

    void relink(const vm::Value& value);
    /// Its frames stay in their code.
    void relink(const vm::Suspension& call);

    [[nodiscard]] const std::vector<SharedVersion>& needed() const { return needed_; }
    /// Whether it met code that an instance compiled for itself, whose needs are not known.
    [[nodiscard]] bool met_late_code() const { return met_late_code_; }
    [[nodiscard]] const std::vector<const vm::ForeignData*>& foreign_values() const { return foreign_values_; }

private:
    void meet(const vm::Value& value);
    void relink_function(vm::Fn& fn);
    [[nodiscard]] const Successors::Entry* entry_for(const void* code);
    void keep(const Successors::Entry& entry);

    const Successors* successors_;
    std::vector<const vm::Value*> pending_;
    std::unordered_set<const vm::Object*> met_;
    std::vector<SharedVersion> needed_;
    std::vector<const vm::ForeignData*> foreign_values_;
    bool met_late_code_ = false;
};

} // namespace troupe::rhai
