#include "control/walker.hpp"

#include <sys/socket.h>
#include <sys/stat.h>

namespace troupe::control {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

using Sockets = WalkerTest;

TEST_F(Sockets, OnlyTheOwnerCanOpenOneWhateverTheUmaskAndItIsRemovedAtTheEnd) {
    const mode_t usual = umask(0);
    std::optional<Listener> listener{Listener::open(project.path()).value()};
    umask(usual);
    const fs::path path = listener->path();
    EXPECT_EQ(path.parent_path(), sockets.folder.path() / "troupe");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(fs::status(path.parent_path()).permissions(), fs::perms::owner_all);
    int family = 0;
    socklen_t size = sizeof family;
    getsockopt(listener->descriptor(), SOL_SOCKET, SO_DOMAIN, &family, &size);
    EXPECT_EQ(family, AF_UNIX);
    listener.reset();
    EXPECT_TRUE(fs::is_empty(path.parent_path()));
}

TEST_F(Sockets, AFolderThatOthersCanEnterALinkAndALongPathArePassedOver) {
    const auto is_passed_over = [&] {
        const Listener listener = Listener::open(project.path()).value();
        EXPECT_THAT(sockets_serving(project.path()), ElementsAre(listener.path()));
        return !listener.path().string().starts_with(sockets.folder.path().string());
    };
    const fs::path folder = sockets.folder.path() / "troupe";
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::all);
    EXPECT_TRUE(is_passed_over());
    fs::remove(folder);
    fs::create_directory_symlink(project.path(), folder);
    EXPECT_TRUE(is_passed_over());

    const fs::path deep = sockets.folder.path() / std::string(150, 'd');
    fs::create_directory(deep);
    sockets.runtime.set(deep);
    EXPECT_TRUE(is_passed_over());
}

TEST_F(Sockets, AClientCanUseALongPath) {
    start();
    const fs::path link = project.path() / std::string(150, 'l');
    fs::create_symlink(socket, link);
    EXPECT_EQ(TestClient{link}.call("status")["frame"], "0");
}

TEST_F(Sockets, AStaleOneIsNotFoundAndTheNextServerRemovesIt) {
    fs::path stale;
    {
        const Listener killed = Listener::open(project.path()).value();
        stale = fs::path{killed.path()}.replace_extension("old.sock");
        fs::create_hard_link(killed.path(), stale);
    }
    EXPECT_THAT(sockets_serving(project.path()), IsEmpty());
    EXPECT_FALSE(connect_to(stale));
    const Listener first = Listener::open(project.path()).value();
    const Listener second = Listener::open(project.path()).value();
    EXPECT_FALSE(exists(stale));
    EXPECT_EQ(sockets_serving(project.path() / "scripts/..").size(), 2);
    EXPECT_THAT(sockets_serving(project.path() / "scripts"), IsEmpty());
}

} // namespace
} // namespace troupe::control
