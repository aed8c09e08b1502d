import "lib/util" as util;
import "lib/Util" as wrong; // error: did you mean `scripts/lib/util.rhai`
const DEBUG = false;
let items = [];

fn props() { #{speed: 1.0} }
fn helper(a, b) { a + b }
fn updat(dt) {} // error: did you mean `update`
fn onCollision(other) {} // error: did you mean `on_collision`
fn on_timers(name) {} // warning: did you mean `on_timer`

fn init() {
    rotat_y(1.0); // error: did you mean `rotate_y`
    prnt(1); // error: did you mean `print`
    frobnicate(); // error: no function named `frobnicate`
    helpr(1, 2); // error: did you mean `helper`
    helper(1); // error: `helper` takes 2 arguments, not 1
    translate(1, 2); // error: `translate` takes 1 or 3 arguments, not 2
    translate("1", 2, 3); // error: does not take string as its parameter `x`
    sqrt(4); // error: does not take i64
    print(1, 2); // error: `print` takes 0 or 1 arguments, not 2
    items.psh(1); // error: did you mean `push`
    items.len(1); // error: `len` takes 0 arguments, not 1
    elapsed(); // error: is a variable, not a function
    print(sped); // error: did you mean `speed`
    totl = 1; // error: no variable named `totl`
    items.map(|item| itme + 1); // error: did you mean `item`
    Fn("helpr").call(1, 2); // error: did you mean `helper`
    util::twise(1); // error: did you mean `twice`
    util::twice(1, 2); // error: no public function `twice` with 2 parameters
    util::secret(); // error: it is `private`
    print(util::LIMT); // error: did you mean `LIMIT`
    wrong::twice(1);
    if DEBUG { draw_lin(1); } // error: did you mean `draw_line`
    try { rotat_x(1.0); } catch {} // warning: did you mean `rotate_x`
    assert_eq(1, 1); // error: no function named `assert_eq`
}
