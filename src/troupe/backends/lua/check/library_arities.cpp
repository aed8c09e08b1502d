#include "troupe/backends/lua/check/library_arities.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace troupe::lua {
namespace {

struct ArityRow {
    Arity arity;
    std::string_view names;
};

// A function written in C cannot be asked what it takes. Those that take anything are left out.
constexpr auto arity_rows = std::to_array<ArityRow>({
    {{0, 2}, "math.random math.randomseed"},
    {{1, 1},
     "getmetatable ipairs pairs rawlen require tostring type wait coroutine.close coroutine.create coroutine.status "
     "coroutine.wrap math.abs math.acos math.asin math.ceil math.cos math.deg math.exp math.floor math.modf math.rad "
     "math.sin math.sqrt math.tan math.tointeger math.type string.len string.lower string.packsize string.reverse "
     "string.upper"},
    {{1, 2}, "next tonumber math.atan math.atan2 math.log table.remove table.sort utf8.codes"},
    {{1, 3}, "string.byte table.unpack"},
    {{1, 4}, "load table.concat utf8.codepoint utf8.len"},
    {{1, {}}, "assert pcall select coroutine.resume math.max math.min string.format string.pack"},
    {{2, 2}, "rawequal rawget setmetatable math.fmod math.pow math.ult"},
    {{2, 3}, "string.gmatch string.match string.rep string.sub string.unpack table.insert utf8.offset"},
    {{2, 4}, "string.find"},
    {{2, {}}, "xpcall"},
    {{3, 3}, "rawset"},
    {{3, 4}, "string.gsub"},
    {{4, 5}, "table.move"},
});

} // namespace

Arity library_arity(std::string_view name) {
    for (const auto& [arity, names] : arity_rows) {
        const auto is_it = [&](const auto& word) { return std::string_view{word} == name; };
        if (names.contains(name) && std::ranges::any_of(std::views::split(names, ' '), is_it)) return arity;
    }
    return {};
}

} // namespace troupe::lua
