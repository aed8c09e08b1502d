// Its importer defines `on_step`, and these are no hooks.
fn run() { on_step() }
fn updat(dt) {}
fn init(settings) {}
