let open = false;

fn on_interact(other) {
    if open { return; }
    open = true;
    set_position(0, 3, 0);
    wait(2);
    set_position(0, 1, 0);
    open = false;
}
