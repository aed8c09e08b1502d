// A check imports this first, so that everything after it is compiled and linked but never run.
throw Object.assign(new Error("halted"), { phase: "compile", code: "Halted" });
export {};
