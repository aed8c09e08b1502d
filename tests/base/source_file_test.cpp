#include "troupe/base/source_file.hpp"

#include <gtest/gtest.h>

namespace troupe {

TEST(SourceFile, AnErrorShowsItsLineAndACaret) {
    const SourceFile file{"a.rhai", "\xEF\xBB\xBFlet a;\r\n\té = rotat_y(1);\r\n"};
    EXPECT_EQ(render(file.error({13, 7}, Phase::Compile, "Unknown", "no such function", "did you mean `rotate_y`?")),
              "a.rhai:2:6: error: no such function\n"
              "    2 |  é = rotat_y(1);\n"
              "      |      ^^^^^^^ did you mean `rotate_y`?");
}

} // namespace troupe
