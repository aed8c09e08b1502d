#pragma once

// Each of these declares a command of `program`, and hands its work to another room. `setup` must outlive the program.

#include "troupe/launcher/command.hpp"
#include "troupe/launcher/signals.hpp"
#include "troupe/player/setup.hpp"

namespace troupe::cli {

using launcher::Command;
using launcher::InterruptCatcher;
using launcher::Option;
using launcher::UsageError;
using launcher::was_interrupted;

void add_run(Command program, const Setup& setup);
void add_edit(Command program, const Setup& setup);
void add_eval(Command program);
void add_check(Command program, const Setup& setup);
void add_test(Command program, const Setup& setup);
void add_diff(Command program, const Setup& setup);
void add_export(Command program, const std::string& program_name, const Setup& setup);
void add_new(Command program, const Setup& setup);
void add_graph(Command program, const Setup& setup);
void add_api(Command program, const Setup& setup);
void add_ctl_and_mcp(Command program, const Setup& setup);

} // namespace troupe::cli
