#pragma once

#include "support/test_game.hpp"
#include "troupe/backends/graph/graph_module.hpp"
#include "troupe/backends/wasm/wasm_module.hpp"
#include "troupe/base/text.hpp"

#include <cstdlib>
#include <random>
#include <string>

namespace troupe::testing {

/// A game that runs `.graph` and `.wasm` files too.
class WasmGame : public TestGame {
public:
    explicit WasmGame(const graph::VmConfig& config = {}, const GameOptions& options = {}) : TestGame(options) {
        app.add_module<GraphModule>(config);
        app.add_module<WasmModule>(config);
    }

    /// "Code at node: message", or nothing.
    [[nodiscard]] std::string error_text(Entity entity) {
        const ScriptError* error = host().error_of(entity);
        if (error == nullptr) return {};
        const Diagnostic& problem = error->diagnostic;
        return problem.code + (problem.node.empty() ? "" : " at " + problem.node) + ": " + problem.message;
    }
};

/// How many inputs a seeded test tries: `usual`, unless TROUPE_WASM_CASES asks for a longer search.
inline unsigned case_count(unsigned usual) {
    const char* wanted = std::getenv("TROUPE_WASM_CASES");
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : usual;
}

/// With a byte or two changed, added or lost.
inline std::string damaged(std::string bytes, std::mt19937& random) {
    for (auto edits = 1 + (random() % 2); edits > 0 && !bytes.empty(); --edits) {
        const std::size_t at = random() % bytes.size();
        switch (random() % 12) {
        case 0: bytes.resize(at); break;
        case 1: bytes.erase(at, 1 + (random() % 4)); break;
        case 2: bytes.insert(at, "\xff\xff\xff\xff\x0f"); break;
        case 3: bytes.replace(at, 5, "\xff\xff\xff\xff\x0f"); break;
        case 4:
        case 5:
        case 6: bytes[at] = static_cast<char>(random()); break;
        default: bytes[at] = static_cast<char>(bytes[at] ^ (1 << (random() % 7))); break;
        }
    }
    return bytes;
}

/// Whether it has a code, a cause and a file, and is fit to print.
inline bool is_clear(const Diagnostic& problem) {
    return !problem.code.empty() && !problem.message.empty() && !problem.file.empty() &&
           !find_invalid_utf8(render(problem));
}

} // namespace troupe::testing
