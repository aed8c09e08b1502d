#include "troupe/rhai/compiler/late_code.hpp"

#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/rhai/compiler/program_builder.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

using vm::Call;
using vm::Value;

// Rough costs of compiling, in operations, and of the result, in bytes: one part fixed and one for each byte of source.
constexpr std::uint64_t operations_per_program = 256;
constexpr std::uint64_t operations_per_source_byte = 4;
constexpr std::uint64_t bytes_per_program = 4'096;
constexpr std::uint64_t bytes_per_source_byte = 32;

/// The code that one instance has compiled. A Fn or a fault may point into it, so it lasts as long as the instance.
struct LateCode {
    struct Kept {
        std::unique_ptr<vm::Program> program;
        /// As large as the program, so that the heap's limit covers it.
        Value reservation;
    };
    struct LateModule {
        const Module* module = nullptr;
        bool has_run = false;
    };

    std::vector<Kept> programs;
    /// A module's handle is its index here.
    std::vector<LateModule> modules;
    std::map<std::string, std::size_t> handles;
    std::vector<std::string> import_chain;

    void keep(vm::Machine& machine, std::unique_ptr<vm::Program> program) {
        const std::uint64_t bytes = bytes_per_program + (bytes_per_source_byte * program->main->source->text().size());
        Value reservation = vm::Blob::make(machine.heap(), std::min(bytes, machine.limits().value_bytes));
        programs.push_back({std::move(program), std::move(reservation)});
    }
};

class LateCodeValue final : public vm::ForeignData {
public:
    [[nodiscard]] std::string_view type_name() const override { return "code"; }
    [[nodiscard]] std::unique_ptr<ForeignData> clone() const override { return std::make_unique<LateCodeValue>(*this); }

    std::shared_ptr<LateCode> code = std::make_shared<LateCode>();
};

LateCode& late_code_of(const Call& call) {
    Value& holder = call.machine.instance().globals[*module_of(call).environment->late_code_global];
    if (!holder.is(vm::Type::Foreign))
        holder = vm::make_foreign(call.machine.heap(), std::make_unique<LateCodeValue>());
    return *static_cast<const LateCodeValue&>(*holder.as<vm::Foreign>().data).code;
}

void charge_for_compiling(vm::Machine& machine, std::string_view text) {
    machine.charge(operations_per_program + (operations_per_source_byte * text.size()));
}

constexpr auto always = [] { return true; };

template <class T>
T value_or_throw(std::expected<T, vm::Fault> result) {
    if (!result) throw std::move(result.error());
    return std::move(*result);
}

std::unique_ptr<vm::Program> compile_eval(const Call& call) {
    const Module& module = module_of(call);
    const std::string_view text = text_argument(call, 1, "the argument of `eval`");
    charge_for_compiling(call.machine, text);
    const auto file = parse_file(std::make_shared<SourceFile>("eval", std::string{text}), module.environment->limits);
    if (!file) throw syntax_fault("the text given to `eval`", file.error());
    if (!(*file)->script.functions.empty()) {
        vm::fail("Syntax", "`eval` cannot define a function", "it can make a closure");
    }
    ProgramBuilder builder{*module.environment, call.machine};
    builder.add_eval(module, **file, call[0], call[2].as_bool());
    return std::move(builder).finish();
}

std::size_t compile_module(const Call& call, LateCode& code, std::shared_ptr<const SourceFile> source) {
    const Environment& environment = *module_of(call).environment;
    charge_for_compiling(call.machine, source->text());
    ProgramBuilder builder{environment, call.machine};
    const Module& module =
        builder.add_imported_module(value_or_throw(environment.parse_module(std::move(source), code.import_chain)));
    code.keep(call.machine, std::move(builder).finish());
    code.modules.push_back({&module});
    return code.handles[module.file->source->name()] = code.modules.size() - 1;
}

const Module& module_with_handle(const Call& call) {
    if (!call[0].is(vm::Type::Int)) vm::fail("ModuleNotFound", "this module has not been imported yet");
    return *late_code_of(call).modules.at(static_cast<std::size_t>(call[0].as_int())).module;
}

} // namespace

Value run_eval(const Call& call) {
    std::unique_ptr<vm::Program> program = compile_eval(call);
    const vm::Function& main = *program->main;
    const bool has_closures = program->functions().size() > 1;
    if (has_closures) late_code_of(call).keep(call.machine, std::move(program));
    try {
        return call.machine.call(main, {}, call.first);
    } catch (vm::Fault& fault) {
        // The text is in no file, and its code may be about to go.
        std::erase_if(fault.trace, [&](const auto& place) { return place.function == &main; });
        throw;
    }
}

Value import_late(const Call& call) {
    const Module& importer = module_of(call);
    const auto source =
        value_or_throw(importer.environment->resolve(importer, text_argument(call, 0, "the path of an `import`")));
    call.machine.charge_bytes(source->text().size());
    LateCode& code = late_code_of(call);
    const auto known = code.handles.find(source->name());
    // One that is still loading goes the long way, which reports the cycle.
    const bool is_compiled = known != code.handles.end() && !std::ranges::contains(code.import_chain, source->name());
    const std::size_t handle = is_compiled ? known->second : compile_module(call, code, source);
    if (!code.modules[handle].has_run) {
        code.import_chain.push_back(source->name());
        try {
            call.machine.call(*code.modules[handle].module->top_level, {});
        } catch (const vm::Fault&) {
            code.import_chain.pop_back();
            throw;
        }
        code.import_chain.pop_back();
        code.modules[handle].has_run = true;
    }
    return Value::integer(static_cast<std::int64_t>(handle));
}

Value late_submodule(const Call& call) {
    const Module& module = module_with_handle(call);
    const auto found = module.aliases.find(vm::text_of(call[1]));
    if (found == module.aliases.end()) throw unknown_module(vm::text_of(call[1]));
    return vm::content_of(found->second.handle->cell);
}

Value read_late_export(const Call& call) {
    return vm::content_of(
        value_or_throw(module_with_handle(call).find_export(vm::text_of(call[1]), always))->slot.cell);
}

Value call_late_export(const Call& call) {
    const Value arguments = call[2]; // NOLINT(performance-unnecessary-copy-initialization): held across the call
    const std::span<const Value> items = arguments.as<vm::Array>().items();
    return call.machine.call(
        *value_or_throw(module_with_handle(call).find_public(vm::text_of(call[1]), items.size(), always)), items);
}

} // namespace troupe::rhai
