// `status` and `reload`.

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/control/digest.hpp"
#include "troupe/control/methods/call.hpp"
#include "troupe/control/methods/journal.hpp"
#include "troupe/control/methods/script_files.hpp"
#include "troupe/player/report.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::control {
namespace {

void write_problem(JsonWriter& json, const Diagnostic& problem, std::string_view entity) {
    json.begin_object();
    player::write_fields(json, {problem, std::string{entity}, 1});
    json.end();
}

/// True if the file is what runs.
bool write_hashes(JsonWriter& json, App& app, const std::string& path, std::string_view running) {
    const FileSizeLimit limit{.bytes = app.limits().script_bytes};
    const std::string on_disk = read_asset(database_of(app), path, limit).transform(sha256).value_or("");
    json.key("source").string(path);
    json.key("hash").string_or_null(running);
    json.key("file_hash").string_or_null(on_disk);
    return !running.empty() && running == on_disk;
}

std::string_view state_of(const ScriptFile& file, RunState game) {
    if (file.disabled == file.entities.size()) return "disabled";
    if (file.disabled + file.paused == file.entities.size()) return "paused";
    return game == RunState::Stopped ? "stopped" : "running";
}

std::string_view entity_with(const ScriptFile& file, const Diagnostic& problem) {
    return problem.phase == Phase::Runtime ? std::string_view{file.paused_entity} : std::string_view{};
}

void write_script_file(JsonWriter& json, Stage& stage, const ScriptFile& file) {
    json.begin_object();
    const auto own = file.hashes.find(file.path);
    bool is_current = write_hashes(json, stage.app(), file.path, own != file.hashes.end() ? own->second : "");
    json.key("imports").begin_array();
    for (const auto& [path, hash] : file.hashes) {
        if (path == file.path) continue;
        json.begin_object();
        is_current &= write_hashes(json, stage.app(), path, hash);
        json.end();
    }
    json.end();
    json.key("up_to_date").boolean(is_current);
    json.key("state").string(state_of(file, stage.state()));
    json.key("instances").number(file.entities.size());
    json.key("paused").number(file.paused);
    const auto error = std::ranges::find(file.problems, Severity::Error, &Diagnostic::severity);
    json.key("error");
    error != file.problems.end() ? write_problem(json, *error, entity_with(file, *error)) : json.null();
    json.end();
}

void write_script_files(JsonWriter& json, Stage& stage, std::span<const ScriptFile> files) {
    json.key("scripts").begin_array();
    for (const ScriptFile& file : files) write_script_file(json, stage, file);
    json.end();
}

} // namespace

void run_status(Call& call) {
    JsonWriter& json = call.result;
    const Overview overview = call.stage.overview();
    json.key("host").string(overview.is_editor ? "editor" : "game");
    json.key("project").string(overview.root.string());
    json.key("scene").string_or_null(overview.scene);
    if (overview.is_editor) json.key("modified").boolean(overview.is_modified);
    if (overview.error) write_problem(json.key("error"), *overview.error, {});
    write_progress(json, call.stage);
    json.key("entity_count").number(call.stage.app().scene().size());
    json.key("state_hash").string(player::state_hash_of(call.stage.app()));
    write_script_files(json, call.stage, script_files_of(call.stage.app()));
    json.key("log_cursor").number(call.journal.end());
}

void run_reload(Call& call) {
    const std::shared_ptr<Findings> found = call.journal.gather();
    const std::vector<std::string> reloaded = require(call.stage.reload());

    // The watcher may have been first, so what is still wrong counts as much as what was reported just now.
    const auto still_wrong = [&](const Diagnostic& problem, std::string_view entity) {
        player::ProblemRows& rows = found->rows_for(problem);
        if (rows.add(problem, entity, 0)) rows.add(problem, entity, 1);
    };
    const std::vector<ScriptFile> files = script_files_of(call.stage.app());
    for (const ScriptFile& file : files) {
        for (const Diagnostic& problem : file.problems) still_wrong(problem, entity_with(file, problem));
    }
    for (const Diagnostic& problem : prefab_folder_of(call.stage.app()).problems().all()) still_wrong(problem, {});
    if (const std::optional<Diagnostic> error = call.stage.overview().error) still_wrong(*error, {});

    JsonWriter& json = call.result;
    json.key("reloaded").begin_array();
    for (const std::string& path : reloaded) json.string(path);
    json.end();
    found->errors.write(json.key("errors"));
    found->warnings.write(json.key("warnings"));
    write_script_files(json, call.stage, files);
}

} // namespace troupe::control
