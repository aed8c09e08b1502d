#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/vm/ir.hpp"
#include "troupe/vm/language.hpp"
#include "troupe/vm/likely_slots.hpp"
#include "troupe/vm/literals.hpp"
#include "troupe/vm/native.hpp"

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace troupe::vm {

struct Code;
struct Instruction;
class Program;

/// The functions that one source file can call by name.
class Namespace {
public:
    /// Its name and parameters must be set.
    void add(const Function& function);
    /// The one with that many parameters and no `self_type`, or null.
    [[nodiscard]] const Function* find(std::string_view name, std::size_t arity) const;
    [[nodiscard]] const std::multimap<std::string_view, const Function*>& all() const { return functions_; }

private:
    std::multimap<std::string_view, const Function*> functions_;
};

struct Function {
    /// Empty for a file's top level.
    std::string name;
    /// Their names. They are the first locals.
    std::vector<std::string> parameters;
    /// For a method of one type: that type, as `Language::type_name` gives it.
    std::string self_type;
    bool is_private = false;
    /// Of its name.
    Span span;
    /// One more than the highest index of a local, and at least the number of parameters.
    std::uint32_t locals = 0;
    /// Its value is the result.
    Node body;

    std::shared_ptr<const SourceFile> source;
    const Namespace* names = nullptr;

    // Set by the program.
    const Program* program = nullptr;
    std::shared_ptr<const Code> code;
    /// Those of `code`, one load nearer for a call.
    const Instruction* first_instruction = nullptr;
    std::uint32_t registers = 0;
};

/// A variable that each instance has.
struct Global {
    std::string name;
    /// Left out of reports: a module's variable, or one that a later one of its name shadows.
    bool hidden = false;
};

/// Compiled code. A compiler fills it in and calls `finish`; from then on it is only read, by any number of threads.
/// Its functions may call those of another program, which must outlive it; globals are then those of the first.
class Program {
public:
    /// Both must outlive it. For `instance_heap`, see `Literals`.
    Program(const Language& language, const Natives& natives, Heap* instance_heap = nullptr);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] const Language& language() const { return *language_; }
    [[nodiscard]] const Natives& natives() const { return *natives_; }

    // What these return stays where it is.
    Namespace& add_namespace() { return namespaces_.emplace_back(); }
    Function& add_function(std::shared_ptr<const SourceFile> source, const Namespace& names);
    [[nodiscard]] const std::deque<Function>& functions() const { return functions_; }

    /// Makes each function ready to run.
    void finish();
    [[nodiscard]] const LikelySlots& likely_slots() const { return likely_slots_; }

    /// First, so that it outlives all that holds a constant. The versions of one script may share it.
    std::shared_ptr<Literals> literals;
    std::vector<Global> globals;
    /// The top level of the main file. Its `names` are the functions that a host may call.
    const Function* main = nullptr;
    /// Whatever else the compiler needs to keep alive, such as natives of its own.
    std::vector<std::shared_ptr<void>> attachments;

private:
    const Language* language_;
    const Natives* natives_;
    std::deque<Namespace> namespaces_;
    std::deque<Function> functions_;
    LikelySlots likely_slots_;
};

} // namespace troupe::vm
