// Writes the source that defines what unicode_tables.hpp declares.
// usage: write_unicode_tables OUTPUT

#include <utf8proc.h>

#include <array>
#include <fstream>
#include <iostream>
#include <sstream>

int main(int count, char** arguments) {
    if (count != 2) return 2;
    std::ostringstream runs;
    std::ostringstream forms;
    int last_category = -1;
    for (utf8proc_int32_t code = 0; code <= 0x10'FFFF; ++code) {
        const int category = utf8proc_category(code);
        if (category != last_category) runs << '{' << code << ',' << category << "},\n";
        last_category = category;

        std::array<utf8proc_int32_t, 3> folded{};
        const auto length = utf8proc_decompose_char(code, folded.data(), folded.size(), UTF8PROC_CASEFOLD, nullptr);
        if (length < 1 || length > std::ssize(folded)) {
            std::cerr << "error: the folding of code point " << code << " does not fit the table\n";
            return 1;
        }
        const utf8proc_int32_t lower = utf8proc_tolower(code);
        const utf8proc_int32_t upper = utf8proc_toupper(code);
        if (lower == code && upper == code && folded == std::array{code, 0, 0}) continue;
        forms << '{' << code << ',' << lower << ',' << upper << ",{" << folded[0] << ',' << folded[1] << ','
              << folded[2] << "}},\n";
    }
    std::ofstream out{arguments[1]};
    out << "#include \"unicode_tables.hpp\"\nnamespace troupe::web {\n"
        << "constexpr CategoryRun runs[]{\n"
        << runs.str() << "};\n"
        << "constexpr CaseForms forms[]{\n"
        << forms.str() << "};\n"
        << "std::span<const CategoryRun> category_runs() { return runs; }\n"
        << "std::span<const CaseForms> case_forms() { return forms; }\n}\n"
        << std::flush;
    return out ? 0 : 1;
}
