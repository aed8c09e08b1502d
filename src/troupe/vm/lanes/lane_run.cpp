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

bool overlap(const Mask& a, const Mask& b) {
    std::uint64_t common = 0;
    for (std::size_t at = 0; at < lane_count; at += sizeof common) {
        std::uint64_t left = 0;
        std::uint64_t right = 0;
        std::memcpy(&left, &a[at], sizeof left);
        std::memcpy(&right, &b[at], sizeof right);
        common |= left & right;
    }
    return common != 0;
}

} // namespace

void LaneCall::drop(const Mask& failed) {
    LaneRun& run = LaneRun::of(*this);
    Mask& alive = run.mask_at(LaneProgram::alive_offset);
    const std::size_t before = count_rows(alive);
    const Mask& taking_part = active();
    for_each_lane([&](std::size_t lane) { alive[lane] &= ~(taking_part[lane] & failed[lane]); });
    run.note_drops(before - count_rows(alive));
}

Mask LaneRun::live_and_active() const {
    Mask both = active();
    const Mask& alive = mask_at(LaneProgram::alive_offset);
    for_each_lane([&](std::size_t lane) { both[lane] &= alive[lane]; });
    return both;
}

Guesses& LaneRun::guesses() const {
    return cache_->guesses();
}

void LaneRun::note_drops(std::size_t count) {
    if (count != 0) cache_->note(program_->reasons[step_ - program_->steps.data()], count);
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

    std::size_t finished = 0;
    const std::uint64_t budget = std::min(machine_.limits().operations, most_operations);
    machine_.run_outside(cache.function(), {.heap = &chunk.heap_}, budget, [&] {
        const LaneProgram* program = choose_program(cache, arguments, rows);
        if (program == nullptr) return;
        prepare(*program, arguments);
        Mask& alive = mask_at(LaneProgram::alive_offset);
        alive = mask_at(LaneProgram::rows_offset) = rows;
        run_body(next);
        host.commit(alive);
        finished = count_rows(alive);
        if (finished != 0) run_steps(program->commit, static_cast<std::uint32_t>(program->steps.size()));
        for_each_lane([&](std::size_t lane) { rows[lane] &= ~alive[lane]; });
        prefetch(-1UZ);
    });
    kept_.clear();

    // A chunk that mostly drops out does its work twice, so it tries less and less often, unless it has learnt why.
    const bool worthwhile = finished * 2 >= wanted || cache.guesses().edition() != edition;
    history.last_rest = worthwhile ? 0 : std::min<std::uint16_t>((history.last_rest * 2) + 1, longest_rest);
    history.rest = history.last_rest / 2;
    return finished;
}

bool LaneRun::fits(const LaneProgram& program, const Function& function, std::span<const Value> arguments) const {
    const auto layout = [&](const Value& argument) { return layout_of(argument, literals()); };
    const auto agrees = [&](const LaneProgram::Variable& expected) {
        Column& column = variable(expected.global);
        column.narrow(chunk_->started_, literals(), chunk_->heap_);
        return column.layout() == expected.layout;
    };
    return program.function == &function && program.instructions == instructions_ &&
           std::ranges::equal(arguments, program.arguments, {}, layout) &&
           std::ranges::all_of(program.variables, agrees);
}

const LaneProgram* LaneRun::choose_program(LaneCache& cache, std::span<const Value> arguments, const Mask& rows) {
    const LaneProgram*& program = chunk_->lanes_.program;
    const auto suits = [&](const LaneProgram& other) { return fits(other, cache.function(), arguments); };
    if (program == nullptr || cache.is_outdated(*program) || !suits(*program)) {
        program = cache.find(suits, [&] {
            for (Column& column : chunk_->columns_) column.narrow(chunk_->started_, literals(), chunk_->heap_);
            const auto sample = static_cast<std::size_t>(std::ranges::find(rows, 1) - rows.begin());
            return specialise(
                {machine_, cache.function(), instructions_, arguments, chunk_->columns_, sample, cache.guesses()});
        });
    }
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
    run_steps(0, program.body);
}

void LaneRun::run_body(const Chunk* next) {
    const std::span<const std::byte> upcoming = host_->upcoming();
    std::size_t bytes = upcoming.size();
    for (const LaneProgram::Variable& used : program_->variables) bytes += variable(used.global).storage().size();
    // Branches skip some steps, so aim to finish early.
    lines_per_step_ = (bytes / Prefetcher::line / std::max(program_->commit - program_->body, 1U)) + 2;

    // The next chunk's columns are two pointers away. Each is followed only once the host's memory has given it time
    // to arrive.
    next_ = next;
    next_listed_ = false;
    upcoming_rest_ = upcoming.subspan(upcoming.size() / 2);
    prefetcher_.reset();
    if (next != nullptr) prefetcher_.add({reinterpret_cast<const std::byte*>(next), 2 * Prefetcher::line});
    prefetcher_.add(upcoming.first(upcoming.size() / 2));

    try {
        run_steps(program_->body, program_->commit);
    } catch (...) {
        // A limit, or a host's exception. The interpreter will meet it too if it is real, and report it.
        scratch_.clear();
        Mask& alive = mask_at(LaneProgram::alive_offset);
        note_drops(count_rows(alive));
        alive.fill(0);
    }
}

void LaneRun::prefetch(std::size_t lines) {
    do {
        if (prefetcher_.is_done()) {
            if (!next_listed_) {
                if (next_ != nullptr) prefetcher_.add(std::as_bytes(std::span{next_->columns_}));
                prefetcher_.add(upcoming_rest_);
                next_listed_ = true;
            } else if (const Chunk* next = std::exchange(next_, nullptr)) {
                if (next->program_ != chunk_->program_ || next->columns_.empty()) return;
                for (const LaneProgram::Variable& used : program_->variables) {
                    prefetcher_.add(next->columns_[used.global].storage());
                }
            } else {
                return;
            }
        }
        prefetcher_.fetch(lines);
    } while (lines == -1UZ);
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
            if (prefetching) prefetch(lines_per_step_);
            operands_ = program.operands.data() + step.operands;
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
