#include "troupe/launcher/own_folder.hpp"

#include <sys/auxv.h>

namespace troupe::launcher {

std::filesystem::path own_folder() {
    std::error_code error;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (!error) return program.parent_path();
    // A bare container may have no /proc. This is the path that the program was started by.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return std::filesystem::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN))).parent_path();
}

} // namespace troupe::launcher
