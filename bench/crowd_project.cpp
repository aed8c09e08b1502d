#include "crowd_project.hpp"

#include <cstdlib>
#include <format>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace troupe::bench {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return {std::istreambuf_iterator{file}, {}};
}

std::string entities_of(const Crowd& crowd, int count) {
    if (!crowd.maker.empty()) {
        const std::string shape = std::format(R"(, "kinds": {}, "chain": {})", crowd.kinds, crowd.chain);
        return std::format(R"((components: {{"Script": (source: "maker.rhai", props: {{"count": {}{}}})}}))", count,
                           crowd.maker == "spawner" ? shape : "");
    }
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += std::format(R"((name: "{0}", components: {{"Transform": (translation: ({0}.0, 0.0, 0.0)), )"
                            R"("Script": (source: "kind{1}.rhai")}}),{2})",
                            index, index % crowd.kinds, '\n');
    }
    return text;
}

Json report_of(const Crowd& crowd, const Command& command) {
    return Json::parse(run_process(extended(command, {"--report", "-"}), crowd.fails ? 1 : 0).output);
}

} // namespace

CrowdProject::CrowdProject(const Setup& setup) : setup_(setup) {
    std::string pattern = fs::temp_directory_path() / "troupe-bench-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
}

CrowdProject::~CrowdProject() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void CrowdProject::write(const fs::path& path, std::string_view text) const {
    fs::create_directories((folder_ / path).parent_path());
    if (!(std::ofstream{folder_ / path} << text)) throw std::runtime_error("cannot write " + path.string());
}

Command CrowdProject::prepare(const Crowd& crowd, int count, int frames, int threads) const {
    fs::remove_all(folder_ / "prefabs");
    write("project.ron", R"((main_scene: "scenes/main.ron", limits: (operations: 100_000_000)))");
    const std::string source = text_of(setup_.sources / crowd.script);
    for (int kind = 0; kind < crowd.kinds; ++kind) {
        write(std::format("kind{}.rhai", kind), source);
        write(std::format("prefabs/kind{}.ron", kind),
              std::format(R"((components: {{"Script": (source: "kind{}.rhai")}}))", kind));
    }
    if (!crowd.maker.empty()) write("maker.rhai", text_of(setup_.sources / std::format("crowds/{}.rhai", crowd.maker)));
    write("scenes/main.ron", std::format("(entities: [{}])", entities_of(crowd, count)));
    return extended(troupe_run(setup_, folder_, threads), {"--frames", std::to_string(frames)});
}

void CrowdProject::check(const Crowd& crowd) const {
    constexpr int count = 10'000;
    constexpr int frames = 10;
    const Json plain = report_of(crowd, extended(prepare(crowd, count, frames), {"--no-batch"}));
    const Json fast = report_of(crowd, prepare(crowd, count, frames, 2));
    if (fast.at("state_hash") != plain.at("state_hash"))
        throw std::runtime_error(std::format("{} ends otherwise with --no-batch on one thread", crowd.script));
    if (fast.at("entity_count") != count + (crowd.maker.empty() ? 0 : 1) || (!crowd.fails && !fast.at("logs").empty()))
        throw std::runtime_error(std::format("{} changed the size of its crowd, or drew a warning", crowd.script));
}

double CrowdProject::frame_ms(const Crowd& crowd, int count, int frames, int threads) const {
    return report_of(crowd, prepare(crowd, count, frames, threads)).at("stats").at("frame_ms_median");
}

} // namespace troupe::bench
