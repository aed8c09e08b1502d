#include "control/walker.hpp"
#include "troupe/control/methods/methods.hpp"

namespace troupe::control {
namespace {

class Ctl : public WalkerTest {
protected:
    troupe::testing::Outcome ctl(troupe::testing::Arguments words) const {
        words.insert(words.begin(), {"--project", project.path() / "scripts"});
        return ctl_alone(words);
    }

    static troupe::testing::Outcome ctl_alone(const troupe::testing::Arguments& words) {
        std::ostringstream out;
        std::ostringstream err;
        const ExitStatus status = send_control_request(words, [] { return false; }, out, err);
        return {static_cast<int>(status), out.str(), err.str()};
    }
};

TEST_F(Ctl, ArgumentsMayBeBareNamedOrJson) {
    start();
    const std::string file = project.write("in put.json", "{\"version\": 1,\n\"events\": [{\"press\": \"KeyW\"}]}");
    int held = 0;
    for (const troupe::testing::Arguments& words :
         std::vector<troupe::testing::Arguments>{{"step", "2", "KeyW"},
                                                 {"step", "--hold", "w", "--hold", "Space", "2"},
                                                 {"--frames=2", "step", "--hold=KeyA,KeyW", "--json"},
                                                 {"step", "hold=KeyW", "frames=2"},
                                                 {"step", R"({"frames": 2, "hold": ["KeyW"]})"},
                                                 {"step", "2", "--input", file}}) {
        const troupe::testing::Outcome outcome = ctl(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(Answer{outcome.out}["stepped"], "2");
        EXPECT_EQ(variable("held"), std::to_string(held += 2));
    }
    EXPECT_EQ(Answer{ctl({"set", "Player", "position", "-1,0.1,3"}).out}["value.translation"], "[-1.0, 0.1, 3.0]");
    EXPECT_EQ(Answer{ctl({"set", "Player", "Script.enabled", "false"}).out}["value.enabled"], "false");
    EXPECT_EQ(Answer{ctl({"spawn", "--", "Cube", "--odd"}).out}["name"], "--odd");
}

TEST_F(Ctl, TheStatusSaysWhetherItWorked) {
    start();
    EXPECT_EQ(ctl({"reload"}).status, 0);
    project.write("scripts/walk.rhai", "fn update(dt) {");
    const troupe::testing::Outcome broken = ctl({"reload"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_EQ(Answer{broken.out}["errors.0.line"], "1");
    EXPECT_EQ(ctl({"step"}).status, 1);
    EXPECT_EQ(ctl({"status"}).status, 0);

    for (const auto& [words, message] : std::vector<std::pair<troupe::testing::Arguments, std::string>>{
             {{}, "Usage"},
             {{"staus"}, "did you mean `status`?"},
             {{"step", "--fames", "2"}, "did you mean `frames`?"},
             {{"step", "--frames"}, "needs a value"},
             {{"step", "--events", "nowhere.json"}, "cannot read `nowhere.json`"},
             {{"play", "now"}, "`now`"},
             {{"logs", "--level", "warning"}, "`warn`"},
             {{"query", "Playr"}, "did you mean `Player`?"},
             {{"status", "--socket", project.path() / "project.ron"}, "no game or editor answers"}}) {
        const troupe::testing::Outcome refused = ctl(words);
        EXPECT_EQ(refused.status, 2) << message;
        EXPECT_THAT(refused.err, HasSubstr(message));
        EXPECT_THAT(refused.out, IsEmpty());
    }
    EXPECT_EQ(Answer{ctl({"undo", "--json"}).out}["error.code"], "-32000");
}

TEST_F(Ctl, ItUsesTheVariableAndDoesNotGuessBetweenTwoGames) {
    start();
    const Listener other = Listener::open(project.path()).value();
    const troupe::testing::Outcome torn = ctl({"status"});
    EXPECT_EQ(torn.status, 2);
    EXPECT_THAT(torn.err, HasSubstr("--socket " + socket.string()));
    interrupt();

    sockets.socket.set(socket);
    EXPECT_THAT(ctl_alone({"status"}).err, HasSubstr("no game or editor answers at `" + socket.string()));
}

TEST_F(Ctl, TheHelpAndTheManualHaveEveryMethodAndParameter) {
    const std::string overview = ctl_alone({"--help"}).out;
    const std::string manual = troupe::testing::text_of("docs/agents.md");
    for (const Method& method : control_methods()) {
        EXPECT_THAT(overview, HasSubstr(std::format("\n  {} ", method.name)));
        const std::string help = ctl_alone({std::string{method.name}, "-h"}).out;
        const std::size_t row = manual.find(std::format("\n| `{}` |", method.name));
        ASSERT_NE(row, std::string::npos) << method.name;
        for (const Parameter& parameter : method.parameters) {
            EXPECT_THAT(help, HasSubstr(std::format("--{} ", parameter.name)));
            EXPECT_THAT(manual.substr(row, manual.find('\n', row + 1) - row),
                        HasSubstr(std::format("`{}`", parameter.name)));
        }
    }
}

} // namespace
} // namespace troupe::control
