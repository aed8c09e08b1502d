#include "troupe/vm/lanes/kernels.hpp"
#include "troupe/vm/lanes/specialiser.hpp"

namespace troupe::vm {
namespace {

/// Each attempt learns at least one lesson, and usually all that there are.
constexpr int most_attempts = 20;
/// A constant hides the branches that it rules out, and with them further assignments.
constexpr int most_attempts_with_pins = 5;

/// What a map of `most_record_parts` entries counts as, and more.
constexpr std::uint64_t largest_record_bytes = 1024;

/// Spreading is of no use to a program that no lane finishes, and what is whole need not be made so.
void keep_useful_wishes(LaneProgram& program, bool can_finish) {
    using Wish = LaneProgram::Variable::Wish;
    for (LaneProgram::Variable& variable : program.variables) {
        const bool is_useful = variable.wish == Wish::Whole ? variable.layout == Layout::Record : can_finish;
        if (!is_useful) variable.wish = Wish::None;
        program.has_wishes = program.has_wishes || variable.wish != Wish::None;
    }
}

} // namespace

std::shared_ptr<const LaneProgram> specialise(const Specimen& specimen) {
    // For the examples, which are gone by the end.
    const Heap::Leniency leniency{specimen.machine.heap()};
    Lessons lessons;
    for (int attempt = 1;; ++attempt) {
        const std::size_t known = lessons.count();
        lessons.pins_nothing = attempt > most_attempts_with_pins;
        auto program = std::make_shared<LaneProgram>();
        std::optional<Draft> draft = Specialiser{specimen, lessons, *program}.run();
        if (lessons.count() == known) {
            if (draft) assemble(std::move(*draft), *program);
        } else if (attempt == most_attempts) {
            program->hopeless = {{&specimen.function, specimen.function.span}, "too many variables change type"};
        } else {
            continue;
        }
        return program;
    }
}

Specialiser::Specialiser(const Specimen& specimen, Lessons& lessons, LaneProgram& program)
    : specimen_(specimen), lessons_(lessons), program_(program), literals_(*specimen.function.program->literals),
      has_records_(specimen.machine.limits().value_bytes >= largest_record_bytes) {
    program.function = &specimen.function;
    program.instructions = specimen.instructions;
    program.keeps_values = lessons.changes_heap;
}

std::optional<Draft> Specialiser::run() {
    const Function& function = specimen_.function;
    std::vector<Typed> arguments;
    for (const Value& argument : specimen_.arguments) {
        Typed& value = arguments.emplace_back(new_value(layout_of(argument, literals_)));
        value.example = argument;
        compute(kernels::argument(), value.used(), {}).number = static_cast<std::uint32_t>(program_.arguments.size());
        program_.arguments.push_back(value.layout);
    }

    Frame frame{nullptr, function};
    at_.frame = &frame;
    draft_.steps.push_back({.control = Control::Charge, .reason = {{&function, function.span}, "it makes many calls"}});
    try {
        inline_call(function.body, frame, arguments, false);
        store_globals();
        keep_useful_wishes(program_, true);
    } catch (const Unreachable&) {
        keep_useful_wishes(program_, false);
        // Where a guess is to blame, only running it can correct that.
        if (!program_.edition) {
            program_.hopeless = first_refusal_.value_or(DropReason{{&function, function.span}, "it never ends"});
            return std::nullopt;
        }
        draft_.commit = draft_.steps.size();
    }

    const auto shift = static_cast<std::uint32_t>(loads_.size());
    for (Draft::Step& step : draft_.steps) {
        if (step.control == Control::SkipIfNone || step.control == Control::RepeatIfAny) step.number += shift;
    }
    draft_.steps.insert_range(draft_.steps.begin(), loads_);
    draft_.commit += shift;
    return std::move(draft_);
}

} // namespace troupe::vm
