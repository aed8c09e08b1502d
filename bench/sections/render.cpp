#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <stdexcept>
#include <string>
#include <utility>

namespace troupe::bench {

void run_render(Setup& setup) {
    const std::filesystem::path program = setup.programs / "troupe_bench_render";
    // It needs the room `platform` too.
    if (!std::filesystem::exists(program)) return;

    Table table("A crowd of cubes at 1280 x 720: ms for a frame", {"Work", "Troupe", "Plain C++", "Ratio"});
    for (const auto& [work, count] :
         {std::pair{"list", "100000"}, {"list", "1000000"}, {"draw", "1000"}, {"draw", "100000"}}) {
        const std::string name = std::format("{} {}", work, count);
        if (!setup.select("render", name)) continue;
        std::println(stderr, "Timing the renderer: {}", name);
        const Json ours = Json::parse(best_run({program, "troupe", work, count}).output);
        const Json plain = Json::parse(best_run({program, "plain", work, count}).output);
        if (ours["seen"] != plain["seen"]) throw std::runtime_error{name + ": the peer sees other cubes"};
        table.add_row(name, {ours["ms"], plain["ms"], ours["ms"].get<double>() / plain["ms"].get<double>()});
    }
    table.print();
}

} // namespace troupe::bench
