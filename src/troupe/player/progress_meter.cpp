#include "troupe/player/progress_meter.hpp"

#include "troupe/player/counts.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <iostream>
#include <utility>

namespace troupe::player {
namespace {

using StepKind = ProgressStep::Kind;
using std::chrono::milliseconds;

constexpr milliseconds wait_before_showing{500};
constexpr milliseconds wait_between_showings{100};
constexpr milliseconds wait_before_lines{1000};
constexpr milliseconds wait_between_lines{2000};
/// A frame with less such work in it than this is the game running as it should.
constexpr milliseconds quick_work{100};
/// A file is parsed in one go, so one that will take long is told of beforehand.
constexpr std::uint64_t large_file_bytes = 32'000'000;

} // namespace

ProgressMeter::Style ProgressMeter::style_for(const std::ostream& stream) {
    if (&stream != &std::cerr) return Style::Silent;
    return isatty(STDERR_FILENO) != 0 ? Style::Terminal : Style::Lines;
}

void ProgressMeter::follow(App& app) {
    app.insert_resource<ProgressListener>().on_step = [this](const ProgressStep& step) {
        if (std::this_thread::get_id() == thread_) take(step, Clock::now());
    };
}

void ProgressMeter::take(const ProgressStep& step, Clock::time_point now) {
    if (step.kind == StepKind::MakeEntity && entities_made_ >= entities_due_) return;
    Stretch& stretch = stretch_ ? *stretch_ : stretch_.emplace(now + wait_before_showing, now + wait_before_lines);
    if (!first_step_) first_step_ = now;
    last_step_ = now;
    switch (step.kind) {
    case StepKind::ReadScene: break;
    case StepKind::CountEntities:
        scene_ = step.path;
        entities_made_ = 0;
        entities_due_ = step.amount;
        break;
    case StepKind::MakeEntity: ++entities_made_; break;
    case StepKind::DecodeAsset: ++stretch.assets; break;
    case StepKind::BakeTile: ++stretch.tiles; break;
    }

    const bool is_large = step.amount >= large_file_bytes;
    if (style_ == Style::Lines && (is_large || now >= stretch.next_line)) {
        *stream_ << describe(step, stretch) + '\n' << std::flush;
        stretch.next_line = now + wait_between_lines;
    }
    if (!is_large && now < stretch.next_show) return;
    const Clock::time_point before = Clock::now();
    const bool has_whole = step.kind == StepKind::CountEntities || step.kind == StepKind::MakeEntity;
    const float fraction =
        static_cast<float>(entities_made_) / static_cast<float>(std::max<std::uint64_t>(entities_due_, 1));
    show(describe(step, stretch), has_whole ? std::optional{fraction} : std::nullopt);
    // Where showing is slow, as without a graphics card, it must not crowd out the work.
    stretch.next_show = now + std::max<Clock::duration>(wait_between_showings, 5 * (Clock::now() - before));
}

void ProgressMeter::show(std::string_view text, std::optional<float> fraction) {
    if (style_ == Style::Terminal) {
        // Wrapping is off meanwhile, since only the last row of a wrapped line could be erased.
        *stream_ << std::format("\r\x1b[?7l{}\x1b[K\x1b[?7h", text) << std::flush;
        has_line_ = true;
    }
    if (show_) show_(text, fraction);
}

void ProgressMeter::rest() {
    erase_line();
    entities_due_ = 0;
    const Clock::time_point first = std::exchange(first_step_, std::nullopt).value_or(last_step_);
    if (last_step_ - first < quick_work) stretch_.reset();
}

std::string ProgressMeter::describe(const ProgressStep& step, const Stretch& stretch) const {
    switch (step.kind) {
    case StepKind::ReadScene: return std::format("Reading {}", step.path);
    case StepKind::DecodeAsset: return std::format("Loading asset {}: {}", with_commas(stretch.assets), step.path);
    case StepKind::BakeTile: return std::format("Baking the navmesh: {}", counted(stretch.tiles, "tile"));
    case StepKind::CountEntities:
    case StepKind::MakeEntity: break;
    }
    return std::format("Loading {}: {} of {}", scene_, with_commas(entities_made_),
                       counted(entities_due_, "entity", "entities"));
}

void ProgressMeter::erase_line() {
    if (std::exchange(has_line_, false)) *stream_ << "\r\x1b[K" << std::flush;
}

} // namespace troupe::player
