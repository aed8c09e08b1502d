#include "troupe/differ/diff_games.hpp"

#include "troupe/differ/compare_worlds.hpp"
#include "troupe/differ/verdict.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/report.hpp"

#include <algorithm>
#include <format>
#include <ostream>

namespace troupe {
namespace differ {
namespace {

/// For what the last event sets going.
constexpr std::uint64_t frames_after_last_event = 600;

/// One of the two versions.
class Side {
public:
    explicit Side(char name) : name_(name) {}

    [[nodiscard]] bool load(const std::filesystem::path& path, const DiffOptions& options) {
        path_ = path;
        std::expected<player::Target, Diagnostic> target = player::find_playable(path);
        if (!target) {
            refusal_.add(target.error());
            return false;
        }
        if (target->kind == player::Target::Kind::Script) lone_script = target->path;
        return game_
            .emplace(RunOptions{.path = path, .input = options.input, .setup = options.setup}, std::move(*target),
                     unheard_)
            .load();
    }

    [[nodiscard]] player::Game& game() { return *game_; }

    void add_errors_to(player::ProblemRows& errors) const {
        for (auto [problem, entity, count] : (game_ ? game_->errors() : refusal_).rows()) {
            problem.notes.push_back(std::format("in {}, {}", name_, path_.string()));
            errors.add(problem, entity, count);
        }
    }

    /// From its root; empty for a project or a scene.
    std::string lone_script;

private:
    char name_;
    std::filesystem::path path_;
    player::ProblemRows refusal_;
    /// Two logs in one stream would only confuse.
    std::ostream unheard_{nullptr};
    std::optional<player::Game> game_;
};

bool is_in_variables(const Differences& differences) {
    return std::ranges::all_of(differences.all(),
                               [](const Difference& each) { return each.kind == Difference::Kind::Variable; });
}

/// For state that no field shows: a closure's variables, say, or the order of entities.
std::optional<Parting> parting_of_hashes(const App& a, const App& b) {
    const auto hash = [](const App& app) { return ron::Value::string(player::state_hash_of(app)); };
    Parting parting{a.time().frame};
    parting.differences.add_fields({.field = "state_hash", .a = hash(a), .b = hash(b)});
    return parting.differences.all().empty() ? std::nullopt : std::optional{std::move(parting)};
}

void play_side_by_side(player::Game& a, player::Game& b, Comparison comparison, std::uint64_t frames,
                       FunctionRef<bool()> interrupted, Verdict& verdict) {
    std::optional<Parting> unseen;
    // Hashes that differ from the start, with no field to show for it, tell only that a script is arranged otherwise.
    bool trusts_hashes = comparison.with_sources;
    while (verdict.frames < frames && !a.app().quit_requested()) {
        if (interrupted()) {
            verdict.errors.add({.code = "Interrupted", .message = "interrupted before the end of the input"});
            break;
        }
        a.step(Time::fixed_dt);
        b.step(Time::fixed_dt);
        ++verdict.frames;
        Differences found = compare_worlds(a.app(), b.app(), comparison);
        if (found.all().empty()) {
            if (!unseen && !verdict.first && trusts_hashes) unseen = parting_of_hashes(a.app(), b.app());
            if (unseen && verdict.frames == 1) {
                unseen.reset();
                trusts_hashes = false;
            }
            continue;
        }
        const bool goes_on = is_in_variables(found);
        (verdict.first ? verdict.effect : verdict.first) = Parting{verdict.frames, std::move(found)};
        if (!goes_on) break;
        // A changed constant differs from the first frame on. What it does to the game may come much later.
        comparison.with_variables = false;
    }
    if (!verdict.first) verdict.first = std::move(unseen);
}

std::uint64_t length_of(const player::InputFile& input) {
    const std::uint64_t last = std::min(input.frame_of_last_event(), UINT64_MAX - frames_after_last_event);
    return input.conditions().frames.value_or(last + frames_after_last_event);
}

} // namespace
} // namespace differ

ExitStatus diff_games(const DiffOptions& options, FunctionRef<bool()> interrupted, std::ostream& out,
                      std::ostream& err) {
    differ::Side a{'A'};
    differ::Side b{'B'};
    differ::Verdict verdict;
    const bool loaded = a.load(options.a, options) && b.load(options.b, options);
    if (loaded) {
        const std::uint64_t frames = options.frames.value_or(differ::length_of(a.game().deck().played()));
        differ::play_side_by_side(a.game(), b.game(), {.with_sources = a.lone_script == b.lone_script}, frames,
                                  interrupted, verdict);
    }
    a.add_errors_to(verdict.errors);
    b.add_errors_to(verdict.errors);

    if (options.json) {
        differ::write_json(verdict, out);
        if (!out) return player::refuse_for_lost_output(err);
    } else {
        for (const player::ProblemRows::Row& row : verdict.errors.rows()) err << render(row.problem) + '\n';
        if (loaded) err << differ::describe(verdict);
        err.flush();
    }
    if (!loaded) return ExitStatus::Refused;
    return verdict.first || !verdict.errors.rows().empty() ? ExitStatus::Errors : ExitStatus::Success;
}

} // namespace troupe
