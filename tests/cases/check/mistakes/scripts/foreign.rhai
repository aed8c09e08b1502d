fn on_start() {} // warning: did you mean `init`
