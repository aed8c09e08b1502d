#include "exporter/exporting.hpp"

#include <format>

#if TROUPE_HAS_IMPORTERS

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class ExportedModels : public Exporting {
protected:
    ExportedModels() {
        for (const std::string file : {"index.html", "player.wasm", "player.js", "page.js"}) {
            folder.write("players/web/" + file, "");
        }
        write_model("a.mtl");
    }

    void write_model(std::string_view materials) const {
        write("models/a.obj", std::format("mtllib {}\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", materials));
    }

    /// The message of the one error or warning, which both targets must give.
    std::string only(const char* list, ExitStatus status) {
        std::vector<std::string> messages;
        for (const ExportTarget target : {ExportTarget::Linux, ExportTarget::Web}) {
            options.target = target;
            EXPECT_EQ(run(), status) << result;
            EXPECT_EQ(result.at(list).size(), 1) << result;
            EXPECT_EQ(result.at(list).at(0).at("file"), "models/a.obj");
            messages.push_back(result.at(list).at(0).at("message"));
        }
        EXPECT_EQ(messages.front(), messages.back());
        return messages.front();
    }
    std::string warning() { return only("warnings", ExitStatus::Success); }
};

TEST_F(ExportedModels, ALostMaterialFileIsNamedWithItsCause) {
    EXPECT_THAT(warning(), HasSubstr("the materials of `a.mtl` are left out: "));
    std::string wide;
    for (const char letter : std::string_view{"newmtl red\nKd 1 0 0\n"}) wide += {letter, '\0'};
    for (const char* mark : {"", "\xFF\xFE"}) {
        write("models/a.mtl", mark + wide);
        EXPECT_THAT(warning(), AllOf(HasSubstr("`a.mtl`"), HasSubstr("UTF-16")));
    }
}

TEST_F(ExportedModels, AnUntidyMaterialFileIsNoLoss) {
    write_model("sub\\a.mtl");
    write("models/sub/a.mtl", "# caf\xE9\r\nnewmtl red\r\nKd 1 0 0\r\n");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(result.at("warnings"), IsEmpty());
}

TEST_F(ExportedModels, WhatIsLostInTheProjectTooIsAWarning) {
    write("models/a.mtl", "newmtl red\nmap_Kd skin.png\n");
    EXPECT_THAT(warning(), HasSubstr("the texture `skin.png` is left out"));
    write("models/skin.png", "no image");
    EXPECT_THAT(warning(), HasSubstr("the texture `skin.png` is left out"));
    remove(project / "models/skin.png");
    write("models/a.obj", "");
    EXPECT_THAT(warning(), HasSubstr("it is empty"));
}

TEST_F(ExportedModels, WhatTheExportWouldLoseIsAnError) {
    write("models/a.mtl", "newmtl red\nmap_Kd ../.art/skin.png\n");
    write(".art/skin.png", read_file("examples/bricks/models/brick.png", SIZE_MAX).value());
    EXPECT_THAT(only("errors", ExitStatus::Errors), HasSubstr("needs `.art/skin.png`"));
}

} // namespace
} // namespace troupe::testing

#endif
