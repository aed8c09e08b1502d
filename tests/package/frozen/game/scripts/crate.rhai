fn props() { #{ lift: 1.0 } }

fn init() { shared_set("started", true); save_data("best", 7); }

fn update(dt) {
    translate(0, lift * dt, 0);
    draw_text("hello", 10, 20);
}
