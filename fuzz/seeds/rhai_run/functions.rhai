import "m" as m;
fn add(a, b) { a + b }
fn grow() { this.push(m::twice(this.len)); }
fn bump() { total += 1 }
let total = 0;
let list = [2, 1];
list.grow();
list.sort(|a, b| { total += 1; a - b });
bump!();
eval("let f = add.curry(total); || f");
m::apply(|| list.map(f).reduce(Fn("add"), m::K))
