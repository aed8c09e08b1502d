#include "troupe/vm/lanes/lane_run.hpp"

#include "troupe/vm/lanes/lane_cache.hpp"
#include "troupe/vm/lanes/specialise.hpp"
#include "troupe/vm/program.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

/// Lanes count the operations of a chunk together, which is never fewer than those of one row. Past this many they
/// leave it to the interpreter, which counts exactly, so an endless loop wastes little time here.
constexpr std::uint64_t most_operations = 1U << 18U;

constexpr std::uint16_t longest_rest = 127;

/// A chunk that has come to rest this long is the interpreter's, which is quicker with its records whole.
constexpr std::uint16_t rest_of_the_interpreted = 15;

void narrow_all(std::span<Column> columns, const Column::Owner& owner) {
    for (Column& column : columns) {
        column.narrow(owner);
        narrow_all(column.parts(), owner);
    }
}

} // namespace

void LaneCall::drop(const Mask& failed) {
    if (!overlap(failed, active())) return;
    LaneRun& run = LaneRun::of(*this);
    Mask& alive = run.mask_at(LaneProgram::alive_offset);
    const std::size_t before = count_rows(alive);
    const Mask& taking_part = active();
    for_each_lane([&](std::size_t lane) { alive[lane] &= ~(taking_part[lane] & failed[lane]); });
    run.note_drops(before - count_rows(alive));
}

void LaneCall::charge(std::uint64_t operations) {
    LaneRun::of(*this).machine().charge(operations);
}

Fault::Place LaneCall::place() const {
    return static_cast<const LaneRun&>(*this).reason().place;
}

Mask LaneCall::live_and_active() const {
    Mask both = active();
    const Mask& alive = static_cast<const LaneRun&>(*this).mask_at(LaneProgram::alive_offset);
    for_each_lane([&](std::size_t lane) { both[lane] &= alive[lane]; });
    return both;
}

std::uint32_t LaneRun::layouts_in(const Value* boxed) const {
    std::uint32_t layouts = 0;
    for_each_row(live_and_active(),
                 [&](std::size_t lane) { layouts |= Guesses::bit_of(layout_of(boxed[lane], literals())); });
    return layouts;
}

void LaneRun::tell_guesses(std::uint32_t layouts) const {
    if (data_ != nullptr) guesses().saw(*static_cast<Guesses::Site*>(const_cast<void*>(data_)), layouts);
}

Guesses& LaneRun::guesses() const {
    return cache_->guesses();
}

void LaneRun::note_drops(std::size_t count) {
    if (count != 0) cache_->note(reason(), count);
}

std::size_t LaneRun::run(LaneCache& cache, Chunk& chunk, const Chunk* next, std::span<const Value> arguments,
                         Mask& rows, LaneHost& host, Host* reader) {
    Chunk::LaneHistory& history = chunk.lanes_;
    const std::size_t wanted = count_rows(rows);
    if (wanted == 0) return 0;
    if (history.rest != 0) {
        --history.rest;
        return 0;
    }
    chunk_ = &chunk;
    cache_ = &cache;
    host_ = &host;
    reader_ = reader;
    const std::uint64_t edition = cache.guesses().edition();

    finished_ = 0;
    const std::uint64_t budget = std::min(machine_.limits().operations, most_operations);
    machine_.run_outside(cache.function(), {.heap = &chunk.heap_}, budget, [&] {
        const LaneProgram* program = choose_program(cache, arguments, rows);
        if (program == nullptr) return;
        prepare(*program, arguments);
        Mask& alive = mask_at(LaneProgram::alive_offset);
        alive = mask_at(LaneProgram::rows_offset) = rows;
        bind_cells();
        run_body(next);
        lookahead_.step();
        host.commit(alive);
        finished_ = count_rows(alive);
        if (finished_ != wanted) undo_log_.undo_all_but(alive);
        if (finished_ != 0) run_steps(program->commit, static_cast<std::uint32_t>(program->steps.size()));
        for_each_lane([&](std::size_t lane) { rows[lane] &= ~alive[lane]; });
        lookahead_.finish();
    });
    undo_log_.clear();
    kept_.clear();
    note_outcome(finished_ * 2 >= wanted || cache.guesses().edition() != edition);
    return finished_;
}

// A chunk that mostly drops out does its work twice, so it tries less and less often, unless it has learnt why.
void LaneRun::note_outcome(bool was_worthwhile) {
    Chunk::LaneHistory& history = chunk_->lanes_;
    history.last_rest = was_worthwhile ? 0 : std::min<std::uint16_t>((history.last_rest * 2) + 1, longest_rest);
    history.rest = history.last_rest / 2;
    if (history.last_rest != rest_of_the_interpreted) return;
    for (Column& column : chunk_->columns_) {
        if (column.layout() == Layout::Record) column.box(owner());
    }
}

bool LaneRun::fits(const LaneProgram& program, std::span<const Value> arguments) {
    const auto layout = [&](const Value& argument) { return layout_of(argument, literals()); };
    if (program.function != &cache_->function() || program.instructions != instructions_ ||
        !std::ranges::equal(arguments, program.arguments, {}, layout)) {
        return false;
    }
    columns_.resize(std::max(columns_.size(), program.variables.size()));
    Column** next = columns_.data();
    for (const LaneProgram::Variable& expected : program.variables) {
        const bool is_global = expected.parent == LaneProgram::Variable::no_parent;
        Column& column =
            is_global ? chunk_->columns_[expected.index] : columns_[expected.parent]->parts()[expected.index];
        column.narrow(owner());
        if (column.layout() != expected.layout) return false;
        const bool has_shared = column.is_uniform() || column.layout() == Layout::Record;
        if (expected.shared && !(has_shared && column.shared().is_identical(*expected.shared))) return false;
        *next++ = &column;
    }
    return true;
}

bool LaneRun::grant_wishes(const LaneProgram& program) {
    using Wish = LaneProgram::Variable::Wish;
    bool changed = false;
    // Parts first, since boxing a record frees their columns.
    for (std::size_t number = program.has_wishes ? program.variables.size() : 0; number-- > 0;) {
        const Wish wish = program.variables[number].wish;
        if (wish == Wish::Whole) variable(number).keep_whole(owner());
        const bool may_spread = wish == Wish::Spread && chunk_->lanes_.last_rest == 0;
        changed = wish == Wish::Whole || (may_spread && variable(number).spread(owner())) || changed;
    }
    return changed;
}

const LaneProgram* LaneRun::choose_program(LaneCache& cache, std::span<const Value> arguments, const Mask& rows) {
    const LaneProgram*& program = chunk_->lanes_.program;
    const auto suits = [&](const LaneProgram& other) { return fits(other, arguments); };
    do {
        if (program != nullptr && !cache.is_outdated(*program) && suits(*program)) continue;
        program = cache.find(suits, [&] {
            narrow_all(chunk_->columns_, owner());
            std::shared_ptr<const LaneProgram> made = specialise({machine_, cache.function(), instructions_, arguments,
                                                                  chunk_->columns_, first_row(rows), cache.guesses()});
            std::ignore = suits(*made);
            return made;
        });
    } while (program != nullptr && grant_wishes(*program));
    if (program == nullptr || !program->hopeless) return program;
    cache.note(*program->hopeless, count_rows(rows));
    return nullptr;
}

void LaneRun::prepare(const LaneProgram& program, std::span<const Value> arguments) {
    if (program_.get() == &program && std::ranges::equal(arguments, arguments_, &Value::is_identical)) return;
    program_ = program.shared_from_this();
    arguments_.assign_range(arguments);
    memory_.resize(std::max(memory_.size(), program.register_bytes / sizeof(Line)));
    registers_ = memory_.front().bytes.data();
    answers_.assign(program.steps.size(), {});
    addresses_.clear();
    for (const std::uint32_t offset : program.operands) addresses_.push_back(registers_ + offset);
    run_steps(0, program.body);
}

void LaneRun::bind_cells() {
    for (const LaneProgram::Binding& binding : program_->bindings) {
        Column& column = variable(binding.variable);
        if (binding.is_stored) column.expand(chunk_->heap_);
        Cells cells = column.is_uniform() ? Cells{column.layout()} : column.cells();
        if (column.is_uniform()) {
            for (std::size_t part = 0; part < cells.parts.size(); ++part)
                cells.parts[part] = registers_ + binding.spare[part];
            cells.fill(column.shared());
        }
        for (std::size_t part = 0; part < cells.parts.size(); ++part) {
            for (const std::uint32_t use : binding.uses[part]) addresses_[use] = cells.parts[part];
        }
    }
}

void LaneRun::run_body(const Chunk* next) {
    lookahead_.begin(*program_, columns_, next, host_->upcoming());
    try {
        run_steps(program_->body, program_->commit);
    } catch (...) {
        // A limit, or a host's exception. The interpreter will meet it too if it is real, and report it.
        Mask& alive = mask_at(LaneProgram::alive_offset);
        note_drops(count_rows(alive));
        alive.fill(0);
    }
}

void LaneRun::run_steps(std::uint32_t first, std::uint32_t end) {
    const LaneProgram& program = *program_;
    const Mask& alive = mask_at(LaneProgram::alive_offset);
    const bool prefetching = first >= program.body;
    for (std::uint32_t at = first; at < end;) {
        const LaneStep& step = program.steps[at++];
        step_ = &step;
        switch (step.control) {
        case Control::Run:
            if (prefetching) lookahead_.step();
            operands_ = addresses_.data() + step.operands;
            mask_ = step.mask;
            data_ = step.data;
            step.kernel(*this);
            break;
        case Control::SkipIfNone:
            if (!overlap(alive, mask_at(step.mask))) at = step.number;
            break;
        case Control::RepeatIfAny:
            if (overlap(alive, mask_at(step.mask))) at = step.number;
            break;
        case Control::Charge: machine_.charge(1 + program.calls); break;
        }
    }
}

} // namespace troupe::vm
