#pragma once

#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/heap.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace troupe::rhai {

/// Runs scripts against the library, with natives and limits that a test may change first.
class LibraryFixture : public ::testing::Test, private vm::Host {
protected:
    LibraryFixture() { add_standard_library(natives); }

    /// The debug text of the result, or `Code: message [hint]`.
    std::string run(std::string source) {
        const auto program = compile(std::make_shared<SourceFile>("test.rhai", std::move(source)), natives);
        if (!program) return render(program.error());
        vm::Allowance allowance{limits};
        vm::Heap heap{allowance};
        std::vector<vm::Value> globals((*program)->globals.size());
        vm::Machine machine{limits};
        const auto result =
            machine.run(*(*program)->main, {}, {.heap = &heap, .host = this, .globals = globals.data()});
        if (result) return debug_text(*result);
        const vm::Fault& fault = result.error();
        return fault.code + ": " + fault.message + (fault.hint.empty() ? "" : " [" + fault.hint + "]");
    }

    vm::Natives natives;
    Limits limits;

private:
    void print(std::string_view /*text*/) override {}
    void debug(std::string_view /*text*/) override {}
    double now() override { return 0; }
    void sleep(double /*seconds*/) override {}
};

} // namespace troupe::rhai
