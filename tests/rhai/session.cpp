#include "rhai/session.hpp"

#include "troupe/rhai/library/library.hpp"

namespace troupe::rhai {
namespace {

const vm::Natives& standard_natives() {
    static const vm::Natives natives = [] {
        vm::Natives result;
        add_standard_library(result);
        return result;
    }();
    return natives;
}

} // namespace

Session::Session(Mode mode, const Limits& limits)
    : options{.mode = mode, .limits = limits}, allowance_(limits), machine_(limits) {
    options.resolver = [this](const SourceFile&, std::string_view path) -> ModuleResolver::result_type {
        const auto found = modules.find(paths_tried.emplace_back(path));
        if (found == modules.end()) return std::unexpected("there is no such file");
        return std::make_shared<SourceFile>(found->first + ".rhai", found->second);
    };
}

Outcome Session::run(const std::string& source) {
    auto compiled = compile(std::make_shared<SourceFile>("main.rhai", source), standard_natives(), options);
    if (!compiled)
        return {.error = "compile", .line = compiled.error().front().line, .report = render(compiled.error())};
    options.previous = programs_.emplace_back(std::move(*compiled)).get();
    if (options.mode == Mode::Plain) globals_.clear();
    globals_.resize(program().globals.size());
    return invoke(*program().main, {});
}

Outcome Session::call(std::string_view function, std::span<const vm::Value> arguments) {
    const vm::Function* found = program().main->names->find(function, arguments.size());
    return found != nullptr ? invoke(*found, arguments) : Outcome{.error = "no such function"};
}

Outcome Session::invoke(const vm::Function& function, std::span<const vm::Value> arguments) {
    const auto result = machine_.run(function, arguments, {.heap = &heap_, .host = this, .globals = globals_.data()});
    if (!result && result.error().kind != vm::Fault::Kind::Exit) {
        const vm::Fault::Place* place = place_in_main_file(result.error(), program());
        return {.error = "runtime",
                .line = place != nullptr ? place->function->source->line_of(place->span.offset) : 0,
                .report = render(vm::describe(result.error()))};
    }
    const vm::Value& value = result ? *result : result.error().value;
    return {.value = debug_text(value), .type = std::string{language().type_name(value)}};
}

} // namespace troupe::rhai
