#include "driver.hpp"
#include "table.hpp"

#include <print>

namespace troupe::bench {

void run_editor(Setup& setup) {
    if (!setup.select("editor", "editor")) return;
    std::println(stderr, "Timing the editor");
    const std::filesystem::path program = setup.programs / "troupe_bench_editor";
    const Json small = Json::parse(best_run({program, "100"}).output);
    const Json large = Json::parse(best_run({program, "100000"}).output);
    Table table("The editor: ms for a frame", {"Work", "100,000 entities", "100 entities", "Ratio"});
    for (const char* work : {"open", "scroll", "move", "add"}) {
        table.add_row(work, {large[work], small[work], large[work].get<double>() / small[work].get<double>()});
    }
    table.print();
}

} // namespace troupe::bench
