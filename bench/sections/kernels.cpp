#include "driver.hpp"
#include "table.hpp"

#include <format>
#include <print>

namespace troupe::bench {

void run_kernels(Setup& setup) {
    Table table(std::format("Kernels: ms for the whole process, best of {}", best_of),
                {"Kernel", "Troupe", "Lua 5.4", "LuaJIT", "Troupe / Lua 5.4", "Troupe / LuaJIT"});
    const Json checksums = read_json(setup.sources / "kernels/expected.json");
    for (const auto& [name, checksum] : checksums.items()) {
        if (!setup.select("kernels", name)) continue;
        std::println(stderr, "Timing {}", name);
        const std::string stem = setup.sources / "kernels" / name;
        const std::string output = checksum.get<std::string>() + "\n";
        const double lua = best_run({"lua", stem + ".lua"}, output).wall_ms;
        const double luajit = best_run({"luajit", stem + ".lua"}, output).wall_ms;
        const double ours = best_run({setup.programs / "troupe", "eval", stem + ".rhai"}, output).wall_ms;
        table.add_row(std::format("`{}`", name), {ours, lua, luajit, ours / lua, ours / luajit});
    }
    table.add_geometric_mean();
    table.print();
}

} // namespace troupe::bench
