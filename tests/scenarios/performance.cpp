#include "scenarios/performance.hpp"

#include "scenarios/transcript.hpp"
#include "support/sounds.hpp"
#include "support/test_game.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/report.hpp"
#include "troupe/script/script_bindings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace troupe::testing {
namespace {

using Json = nlohmann::json;

std::string joined(const std::vector<std::string>& lines, std::string_view separator) {
    std::string text;
    for (const std::string& line : lines) text += std::format("{}{}", text.empty() ? "" : separator, line);
    return text;
}

std::pair<std::string, std::string> split_once(const std::string& text, std::string_view separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) return {text, ""};
    return {text.substr(0, at), text.substr(at + separator.size())};
}

/// The report, with each entity under its name too (the oldest, of several).
Json indexed(Json report) {
    report["names"] = Json::array();
    for (Json entity : Json(report["entities"])) {
        report["names"].push_back(entity["name"]);
        entity.update(Json(entity["components"]));
        if (!entity["scripts"].empty()) entity.update(Json(entity["scripts"][0]));
        report.emplace(entity["name"].get<std::string>(), entity);
    }
    return report;
}

/// Numbers need only be close, and a string may have `...`.
bool is_like(const Json& wanted, const Json& found) {
    if (wanted.is_number() && found.is_number()) return std::abs(wanted.get<double>() - found.get<double>()) <= 1e-4;
    if (wanted.is_string() && found.is_string()) return matches(wanted.get<std::string>(), found.get<std::string>());
    if (!wanted.is_structured() || wanted.type() != found.type()) return wanted == found;
    if (wanted.size() != found.size()) return false;
    for (auto want = wanted.begin(), have = found.begin(); want != wanted.end(); ++want, ++have) {
        if ((wanted.is_object() && want.key() != have.key()) || !is_like(*want, *have)) return false;
    }
    return true;
}

void declare_stand_in(ScriptApi& api, const ScriptBindings& bindings, const std::string& name) {
    const auto is_named = [&](const ScriptApi::Function& function) { return function->name == name; };
    if (std::ranges::any_of(bindings.globals(), is_named)) {
        api.global(name, "", [](const GameContext&) { return ScriptValue{}; });
    }
    if (std::ranges::any_of(bindings.functions(), is_named)) {
        using Any = const std::optional<ScriptValue>&;
        api.function(name, {"a", "b", "c", "d", "e", "f", "g", "h"}, "", [](Any, Any, Any, Any, Any, Any, Any, Any) {});
    }
}

class Performer {
public:
    Performer(const Scenario& scenario, const Staging& staging) : scenario_(&scenario), staging_(staging) {
        options_.batch = staging.batch;
        options_.threads = staging.threads;
        options_.report = "-";
        options_.data = folder_.path() / "saves";
    }

    Performance perform() {
        for (const ScenarioStep& step : scenario_->steps) {
            try {
                take(step);
            } catch (const std::exception& error) {
                result_.mistakes.push_back(std::format("{}: {}", step.place, error.what()));
            }
        }
        if (result_.worlds.empty()) result_.mistakes.emplace_back("it has no `run`");
        if (game_) result_.scene_hash = hash_without_extensions();
        return std::move(result_);
    }

private:
    void take(const ScenarioStep& step) {
        const std::string& command = step.command;
        const auto [name, rest] = split_once(step.argument, " ");
        if (command == "dt") {
            options_.dt = std::stod(name);
        } else if (command == "seed") {
            options_.seed = std::stoull(name);
        } else if (command == "project") {
            folder_.write("project.ron", '(' + step.argument + ')');
        } else if (command == "entity") {
            add_entities(name, rest, 1);
        } else if (command == "script" || command == "crowd") {
            const bool is_crowd = command == "crowd";
            write(name + ".ext", step);
            add_entities(name, std::format(R"("Script": (source: "{}.ext"), {})", name, is_crowd ? "" : rest),
                         is_crowd ? std::stoi(rest) : 1);
        } else if (command == "scene") {
            entities_ += step.text(staging_.language);
        } else if (command == "file") {
            write(name, step);
        } else if (command == "sound") {
            folder_.write(name, wav_file(tone(100, 0.5, std::stod(rest), 1'000), 1'000));
            if (game_) app().resource<PendingReloads>()->paths.push_back(name);
        } else if (command == "saves") {
            for (int save = 1; save <= std::stoi(rest); ++save) {
                write(name, step, std::string(save, '\n'));
                run(1, {});
            }
        } else if (command == "input") {
            options_.input = folder_.write("input.json", std::format(R"({{"events": [{}]}})", joined(step.body, ",")));
        } else if (command == "run") {
            run(std::stoull(name), step);
        } else if (command == "world") {
            check_world(step);
        } else if (command == "batched") {
            check_batched(own(name + ".ext"));
        } else if (command == "restart") {
            game_.reset();
        } else if (command != "scenario" && command != "about" && command != "only" && command != "mistaken" &&
                   command != "observe") {
            throw std::runtime_error{std::format("there is no command `{}`", command)};
        }
    }

    [[nodiscard]] std::string own(const std::string& text) const {
        return replaced(text, ".ext", '.' + extension_of(staging_.language));
    }

    void add_entities(const std::string& name, const std::string& components, int count) {
        const std::string entity = own(std::format("(name: \"{}\", components: {{{}}}),\n", name, components));
        for (int index = 0; index < count; ++index) entities_ += entity;
    }

    void write(const std::string& path, const ScenarioStep& step, const std::string& tail = {}) {
        std::string text = step.text(staging_.language) + tail;
        if (!staging_.without.empty()) {
            const std::string keyword = staging_.language == Language::Rhai ? "fn " : "function ";
            text = replaced(text, keyword + staging_.without + '(', keyword + "never_called(");
        }
        folder_.write(own(path), text);
        if (game_) app().resource<PendingReloads>()->paths.push_back(own(path));
    }

    App& app() { return game_.value().app(); }

    void start() {
        folder_.write("scenes/main.ron", std::format("(entities: [\n{}])", entities_));
        game_.emplace(options_, player::Target{.root = folder_.path()}, console_);
        transcript_.listen_to(app(), scenario_->words_of("observe"));
        const std::shared_ptr<const ScriptBindings> base = app().resource<ScriptHost>()->bindings();
        app().resource<ScriptExtensions>()->add<TestExtension>("scenario", [&](ScriptApi& api) {
            declare_show(api);
            declare_stand_in(api, *base, staging_.without);
        });
        if (!game_->load()) throw std::runtime_error{console_.str()};
    }

    void run(std::uint64_t frames, const ScenarioStep& step) {
        if (!game_) start();
        const std::uint64_t last = app().time().frame + frames;
        game_->play([&] { return app().time().frame >= last; });
        record_world();

        const std::vector<std::string> log = transcript_.take();
        result_.log.append_range(log);
        std::vector<std::string> expected = step.lines(staging_.language);
        std::erase(expected, "");
        const auto [wanted, found] = std::ranges::mismatch(expected, log, matches);
        if (wanted == expected.end() && found == log.end()) return;
        throw std::runtime_error{std::format("line {} of the log should be\n    {}\nbut the log is\n    {:.4000}",
                                             wanted - expected.begin() + 1,
                                             wanted == expected.end() ? "(its end)" : *wanted, joined(log, "\n    "))};
    }

    void record_world() {
        std::ostringstream text;
        player::write_report(*game_, game_->select_shown(), text);
        report_ = Json::parse(replaced(text.str(), own(".ext"), ".ext"));
        result_.state_hashes.push_back(report_["state_hash"]);

        Json world = report_;
        for (const char* key : {"state_hash", "logs", "errors", "stats"}) world.erase(key);
        for (Json& entity : world["entities"]) {
            for (Json& script : entity["scripts"]) script.erase("variables");
        }
        result_.worlds.push_back(world.dump(1));
    }

    void check_world(const ScenarioStep& step) {
        const Json world = indexed(report_);
        for (const std::string& line : step.lines(staging_.language)) {
            if (line.empty()) continue;
            const auto [path, wanted] = split_once(line, " = ");
            const Json::json_pointer pointer{'/' + replaced(path, ".", "/")};
            const Json found = world.contains(pointer) ? world.at(pointer) : Json("absent");
            if (is_like(Json::parse(wanted), found)) continue;
            result_.mistakes.push_back(std::format("{}: {} is {}, not {}", step.place, path, found.dump(), wanted));
        }
    }

    void check_batched(const std::string& source) {
        if (staging_.language != Language::Rhai || !staging_.batch) return;
        const std::vector<ScriptStats> all = app().resource<ScriptHost>()->stats();
        const auto script = std::ranges::find(all, source, &ScriptStats::source);
        if (script == all.end()) throw std::runtime_error{source + " has not run"};
        if (!script->batched) throw std::runtime_error{"not in lanes: " + script->why_not};
    }

    std::uint64_t hash_without_extensions() {
        const auto strip = [](Script& script) {
            script.source = std::filesystem::path{script.source.path()}.replace_extension().string();
        };
        Scene& scene = app().scene();
        scene.each<Script>([&](Entity /*entity*/, Script& script) { strip(script); });
        scene.each<Scripts>([&](Entity /*entity*/, Scripts& scripts) { std::ranges::for_each(scripts.list, strip); });
        return scene.state_hash();
    }

    const Scenario* scenario_;
    Staging staging_;
    TempFolder folder_;
    RunOptions options_;
    std::string entities_;
    std::ostringstream console_;
    Transcript transcript_;
    std::optional<player::Game> game_;
    Json report_;
    Performance result_;
};

} // namespace

Performance perform(const Scenario& scenario, const Staging& staging) {
    return Performer{scenario, staging}.perform();
}

} // namespace troupe::testing
